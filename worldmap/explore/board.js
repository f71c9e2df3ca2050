// A game's board: draws what the player sees, and reports keys and clicks.
const KEYS = { ArrowUp: "w", ArrowLeft: "a", ArrowDown: "s", ArrowRight: "d", Space: " " };
const NIGHT = "#141a26";
const STEP = 45; // milliseconds for each cell of a trip
const FLIGHT = 450; // and for an arrow

// Each sign is some filled outlines in a square from -10 to 10. Any other is written as it is.
const HEART = "M0 8C-14 -2 -6 -12 0 -4C6 -12 14 -2 0 8Z";
const PLANKS = "M-8 -10h16v4h-16ZM-8 -4.7h16v4h-16ZM-8 .7h16v4h-16ZM-8 6h16v4h-16Z";
const PERSON = "M-7 9Q-7 -2 0 -2Q7 -2 7 9Z";
const FACE = ["M-4 -5a4 4 0 1 0 8 0a4 4 0 1 0 -8 0Z", "#ffe0bd"];
const SPRITES = {
  "@": [[PERSON, "#0b5cad"], FACE, ["M-7 -6L-3 -7L0 -11L3 -7L7 -6Z", "#0b5cad"]],
  A: [[PERSON, "#2b2230"], ["M-5 -1Q-6 -8 0 -11Q6 -8 5 -1Z", "#c4261d"], ["M-3 -6h6v2.5h-6Z", "#ffe0bd"],
    ["M6 -8Q14 0 6 9Q10 0 6 -8Z", "#e0a040"]],
  "*": [["M-9 -3L-5 -8H5L9 -3L0 9Z", "#27d3c0"], ["M-4 -3L0 -8L4 -3L0 9Z", "#c8fff6"]],
  B: [["M-10 3H10L6 9H-6Z", "#8a5a2b"], ["M0 -10L8 1H0ZM-2 -7V1H-8Z", "#ffffff"]],
  "+": [[PLANKS, "#c89b5e"]],
  "!": [[PLANKS, "#e2483d"], ["M-1.5 -7h3v9h-3ZM-1.5 4h3v3h-3Z", "#ffffff"]],
  "♥": [[HEART, "#f0544a"]],
  "♡": [[HEART, "#3d4658"]],
  i: [["M-2 0h4l-1 10h-2Z", "#c89b5e"], ["M0 -11Q9 -2 3 1H-3Q-8 -2 -3 -6L-1 -4Z", "#f2a60d"]],
};

// Draws a sign in a square of side 1. Its first character is the picture; the rest is a badge.
function sprite(pen, sign, isTurned) {
  const [first, ...badge] = sign;
  pen.save();
  pen.scale(1 / 20, 1 / 20);
  Object.assign(pen, { lineJoin: "round", textAlign: "center", textBaseline: "middle", strokeStyle: NIGHT });
  const write = (text, size, y) => {
    Object.assign(pen, { font: `bold ${size}px sans-serif`, lineWidth: 4, fillStyle: "white" });
    pen.strokeText(text, 0, y);
    pen.fillText(text, 0, y);
  };
  if (!SPRITES[first]) write(first, 17, 1);
  for (const [outline, colour] of SPRITES[first] ?? []) {
    const path = new Path2D();
    path.addPath(new Path2D(outline), new DOMMatrix().rotate(isTurned && outline === PLANKS ? 90 : 0));
    Object.assign(pen, { lineWidth: 1.6, fillStyle: colour });
    pen.stroke(path);
    pen.fill(path);
  }
  write(badge.join(""), 14, -17);
  pen.restore();
}

// The scene as it is `time` milliseconds after the move. The pen's unit is a cell.
function draw(pen, scene, ground, { look, tiles }, cursor, time) {
  const { rows, columns, terrain, trail, arrows } = scene;
  const fill = (colour, alpha, cells) => {
    Object.assign(pen, { fillStyle: colour, globalAlpha: alpha });
    cells.forEach(([row, column]) => pen.fillRect(column, row, 1, 1));
    pen.globalAlpha = 1;
  };
  const line = (cells, colour, width) => {
    pen.beginPath();
    cells.forEach(([row, column]) => pen.lineTo(column + 0.5, row + 0.5));
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
    pen.stroke();
  };
  const place = ([row, column], sign, isTurned) => {
    pen.translate(column + 0.5, row + 0.5);
    sprite(pen, sign, isTurned);
    pen.translate(-column - 0.5, -row - 0.5);
  };
  const between = (a, b, share) => a.map((from, axis) => from + (b[axis] - from) * share);
  const isBridge = ([, sign]) => sign === "+" || sign === "!";

  pen.fillStyle = NIGHT;
  pen.fillRect(0, 0, columns, rows);
  pen.drawImage(ground, 0, 0, columns, rows);
  for (const [[row, column], sign] of scene.signs.filter(isBridge)) {
    pen.drawImage(tiles["~"], column, row, 1, 1);
    place([row, column], sign, [-1, 1].some((down) => terrain[(row + down) * columns + column] === "~"));
  }
  const lit = new Set(scene.lit.map(String));
  const all = Array.from(terrain, (_, n) => [Math.floor(n / columns), n % columns]);
  fill(NIGHT, 0.42, all.filter((cell) => !lit.has(String(cell))));
  fill(look.fault, 0.33, scene.watched);
  if (trail.length > 2) line(trail, `${look.answer}99`, 0.14);

  const walked = Math.min(time / STEP, Math.max(trail.length - 1, 0));
  for (let [cell, sign] of scene.signs.filter((one) => !isBridge(one))) {
    const n = Math.floor(walked);
    if (sign === "@" && trail.length > 2 && trail[n + 1]) cell = between(trail[n], trail[n + 1], walked - n);
    place(cell, sign);
  }
  const flown = Math.min(time / FLIGHT, 1);
  for (const [from, to] of arrows) {
    const shaft = [from, between(from, to, Math.min(3 * flown, 0.9))];
    line(shaft, "white", 0.2);
    line(shaft, look.fault, 0.1);
  }
  if (arrows.length) fill(look.fault, 0.3 * (1 - flown), all);
  if (cursor) {
    for (const [colour, lineWidth] of [[NIGHT, 0.2], ["white", 0.1]]) {
      Object.assign(pen, { strokeStyle: colour, lineWidth }).strokeRect(cursor[1], cursor[0], 1, 1);
    }
  }
  return walked < trail.length - 1 || (arrows.length > 0 && flown < 1);
}

async function render({ model, el }) {
  const map = await surface(model, el, show);
  const { canvas, look } = map;
  const banner = add(canvas.parentElement, "div", "worldmap-notice ending");
  let cursor = null; // the cell under the pointer, or chosen by the keys
  let [turn, movedAt] = [model.get("scene").turn, -Infinity];
  let frame;

  function show() {
    const scene = model.get("scene");
    if (!scene.terrain) return; // the game could not begin
    if (scene.turn !== turn) [turn, movedAt] = [scene.turn, performance.now()];
    if (!map.legend.children.length) {
      for (const [sign, text] of scene.legend) explain(map.legend, text, (pen) => sprite(pen, sign));
    }
    const { ground, side } = map.prepare(scene, [...scene.terrain]);
    const pen = canvas.getContext("2d");
    pen.setTransform(side, 0, 0, side, 0, 0);
    const isCalm = matchMedia("(prefers-reduced-motion)").matches;
    const isMoving = draw(pen, scene, ground, map, cursor, isCalm ? Infinity : performance.now() - movedAt);
    cancelAnimationFrame(frame);
    if (isMoving) frame = requestAnimationFrame(show);
    banner.textContent = scene.ending;
    map.describe(cursor, document.activeElement === canvas && look.words.keys);
  }

  function point(cell) {
    if (String(cell) === String(cursor)) return;
    cursor = cell;
    show();
  }
  canvas.onpointermove = (event) => model.get("scene").terrain && point(map.cellAt(event));
  canvas.onpointerleave = () => point(null);
  canvas.onfocus = canvas.onblur = show;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !model.get("scene").terrain) return;
    event.preventDefault(); // spares the notebook selecting this cell, and scrolling to it
    canvas.focus({ preventScroll: true });
    map.report({ cell: map.cellAt(event) });
  };

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return; // these are JupyterLab's
    const { signs = [], watched = [] } = model.get("scene");
    const step = ARROWS[event.key];
    // A letter goes by its place on the keyboard, so that any alphabet will do.
    const key = KEYS[event.code] ?? event.code.match(/^Key(.)$/)?.[1].toLowerCase();
    if (step && event.shiftKey) {
      const [row, column] = cursor ?? signs.find(([, sign]) => sign === "@")?.[0] ?? [0, 0];
      point(map.within([row + step[0], column + step[1]]));
    } else if (event.key === "Enter" && !event.shiftKey) {
      if (cursor) map.report({ cell: cursor });
    } else if (key) {
      // A key that is held down must not run ahead of the picture, or on into danger.
      if (!event.repeat || !(map.waiting().length || watched.length)) map.report({ key });
      point(null);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };

  show();
  return () => (cancelAnimationFrame(frame), map.close());
}

export default { render };
