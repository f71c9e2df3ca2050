// Draws the scene that Python sends, and reports the pointer. It runs no algorithm.
const WIDTH = 860;
const HEIGHT = 480;

// Brings the picture of the terrain up to date, tile by changed tile.
function pave(ground, side, columns, terrain, look, tiles) {
  const pen = ground.getContext("2d");
  pen.fillStyle = look.muted; // shows where a cost is no terrain's
  terrain.forEach((symbol, n) => {
    if (ground.terrain[n] === symbol) return;
    const box = [(n % columns) * side, Math.floor(n / columns) * side, side, side];
    if (tiles[symbol]) pen.drawImage(tiles[symbol], ...box);
    else pen.fillRect(...box);
  });
  ground.terrain = terrain;
}

function draw(pen, side, scene, ground, look) {
  const { columns } = scene;
  const centre = ([row, column]) => [(column + 0.5) * side, (row + 0.5) * side];
  const wash = (text, colour, alpha) => {
    pen.globalAlpha = alpha;
    for (let row = 0; row * columns < text.length; row++) {
      for (const run of text.slice(row * columns, (row + 1) * columns).matchAll(/(\S)\1*/g)) {
        pen.fillStyle = colour(run[1]);
        pen.fillRect(run.index * side, row * side, run[0].length * side, side);
      }
    }
    pen.globalAlpha = 1;
  };
  const stroke = (colour, width) => {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  };
  const polygon = (cell, corners, radius, colour, dent = 1) => {
    const [x, y] = centre(cell);
    pen.beginPath();
    for (let k = 0; k < corners; k++) {
      const angle = (2 * Math.PI * k) / corners;
      const reach = radius * (k % 2 ? dent : 1);
      pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
    }
    pen.closePath();
    stroke(look.paper, radius / 3);
    pen.fillStyle = colour;
    pen.fill();
  };

  pen.lineJoin = "round";
  pen.drawImage(ground, 0, 0);
  wash(scene.components, (n) => look.groups[n], 0.6);
  wash(scene.expanded, () => look.work, 0.5);
  wash(scene.fog, () => look.ink, 0.58);
  pen.beginPath();
  scene.path.forEach((cell) => pen.lineTo(...centre(cell)));
  const size = Math.max(side * 0.42, pen.canvas.width / 90);
  stroke(look.paper, size * 0.85);
  stroke(look.answer, size * 0.55);
  scene.chokepoints.forEach((cell) => polygon(cell, 6, side * 0.4, look.fault));
  const { start, goal, observer } = scene.markers;
  if (start) polygon(start, 32, size, look.answer);
  if (goal) polygon(goal, 10, size * 1.5, look.answer, 0.45);
  if (observer) polygon(observer, 4, size * 1.2, look.answer);
}

async function render({ model, el }) {
  const canvas = el.appendChild(document.createElement("canvas"));
  Object.assign(canvas, { className: "worldmap-canvas", tabIndex: 0, role: "img" });
  Object.assign(canvas.style, { maxWidth: "100%", touchAction: "none", display: "block" });
  const look = model.get("look");
  const tiles = {};
  for (const [symbol, source] of Object.entries(look.tiles)) {
    tiles[symbol] = Object.assign(new Image(), { src: source });
    await tiles[symbol].decode();
  }

  const ground = document.createElement("canvas");
  let held = null; // the marker being dragged, or "brush"
  let chosen = null; // the marker that the arrow keys move
  let unsent = []; // what the pointer did while Python was busy
  let sent = []; // what Python is working on
  let sentAt = 0;

  function show() {
    const scene = { ...model.get("scene"), markers: { ...model.get("scene").markers } };
    const fit = Math.min(WIDTH / scene.columns, HEIGHT / scene.rows, 48);
    const side = Math.max(Math.floor(fit), 6);
    const fine = Math.round(side * Math.max(devicePixelRatio, 1));
    const shape = String([scene.rows, scene.columns, fine]);
    if (ground.shape !== shape) {
      const size = { width: scene.columns * fine, height: scene.rows * fine };
      Object.assign(canvas, size).style.width = `${scene.columns * side}px`;
      Object.assign(ground, size, { shape, terrain: [] });
    }
    canvas.setAttribute("aria-label", scene.alt);
    const terrain = [...scene.terrain];
    for (const { tool, cell } of [...sent, ...unsent]) { // follow the hand without waiting
      if (tool !== "brush") scene.markers[tool] = cell;
      else terrain[cell[0] * scene.columns + cell[1]] = scene.brush;
    }
    pave(ground, fine, scene.columns, terrain, look, tiles);
    draw(canvas.getContext("2d"), fine, scene, ground, look);
    canvas.dataset.version = scene.version;
  }

  function flush() {
    if (!unsent.length || (sent.length && performance.now() - sentAt < 2000)) return;
    [sent, unsent, sentAt] = [unsent, [], performance.now()];
    model.send({ events: sent });
  }

  let due = false;
  function report(tool, cell, first) {
    unsent.push({ tool, cell, first });
    flush();
    if (!due) requestAnimationFrame(() => ((due = false), show()));
    due = true;
  }

  function cellAt({ clientX, clientY }) {
    const { rows, columns } = model.get("scene");
    const box = canvas.getBoundingClientRect();
    const index = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
    return [index((clientY - box.top) / box.height, rows), index((clientX - box.left) / box.width, columns)];
  }

  function markerAt(cell) {
    const { markers, columns } = model.get("scene");
    const away = (name) => Math.hypot(markers[name][0] - cell[0], markers[name][1] - cell[1]);
    const near = Object.keys(markers).filter((name) => away(name) <= columns / 65);
    return near.sort((a, b) => away(a) - away(b))[0];
  }

  let last = "";
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const cell = cellAt(event);
    held = markerAt(cell) ?? "brush";
    if (held === "brush") event.preventDefault(); // spares the notebook selecting this cell
    else chosen = held;
    last = String(cell);
    canvas.setPointerCapture(event.pointerId);
    report(held, cell, true);
  };
  canvas.onpointermove = (event) => {
    const cell = cellAt(event);
    canvas.style.cursor = markerAt(cell) ? "grab" : "crosshair";
    if (held && String(cell) !== last) report(held, cell, false);
    last = String(cell);
  };
  canvas.onpointerup = canvas.onpointercancel = () => (held = null);
  canvas.onkeydown = (event) => {
    const by = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    const { markers, rows, columns } = model.get("scene");
    const name = chosen ?? Object.keys(markers).at(-1);
    const from = [...sent, ...unsent].findLast(({ tool }) => tool === name)?.cell ?? markers[name];
    const [row, column] = [from[0] + by[0], from[1] + by[1]];
    if (row >= 0 && row < rows && column >= 0 && column < columns) report(name, [row, column], true);
  };
  canvas.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys

  function answered() {
    sent = [];
    flush();
    show();
  }
  model.on("change:scene", answered);
  show();
  return () => model.off("change:scene", answered);
}

export default { render };
