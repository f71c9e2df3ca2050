// The sandbox: draws its layers and markers, and reports strokes and drags.
const MARKS = { // corners, size, colour, and how deep every other corner lies
  start: [32, 1, "answer", 1],
  goal: [10, 1.5, "answer", 0.45],
  observer: [4, 1.2, "answer", 1],
  chokepoints: [6, 1, "fault", 1],
};

function mark(pen, name, [x, y], size, look) {
  const [corners, grow, colour, dent] = MARKS[name];
  pen.beginPath();
  for (let k = 0; k < corners; k++) {
    const angle = (2 * Math.PI * k) / corners;
    const reach = size * grow * (k % 2 ? dent : 1);
    pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  pen.closePath();
  Object.assign(pen, { strokeStyle: look.paper, lineWidth: (size * grow) / 3, fillStyle: look[colour] });
  pen.stroke();
  pen.fill();
}

function draw(pen, side, scene, ground, look, cursor) {
  const { columns } = scene;
  const centre = ([row, column]) => [(column + 0.5) * side, (row + 0.5) * side];
  const wash = (text, colour, alpha) => {
    pen.globalAlpha = alpha;
    pen.globalCompositeOperation = "multiply"; // like tinted glass, so the terrain shows through
    for (let row = 0; row * columns < text.length; row++) {
      for (const run of text.slice(row * columns, (row + 1) * columns).matchAll(/(\S)\1*/g)) {
        pen.fillStyle = colour(run[1]);
        pen.fillRect(run.index * side, row * side, run[0].length * side, side);
      }
    }
    pen.globalAlpha = 1;
    pen.globalCompositeOperation = "source-over";
  };
  const outline = (text, colour) => {
    pen.fillStyle = colour;
    const width = Math.max(1, Math.round(side / 14));
    for (let n = 0; n < text.length; n++) {
      const [x, y] = [(n % columns) * side, Math.floor(n / columns) * side];
      if (x > 0 && text[n] !== text[n - 1]) pen.fillRect(x - width / 2, y, width, side);
      if (y > 0 && text[n] !== text[n - columns]) pen.fillRect(x, y - width / 2, side, width);
    }
  };
  const stroke = (colour, width) => {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  };

  pen.lineJoin = "round";
  pen.drawImage(ground, 0, 0);
  wash(scene.components, (n) => look.groups[n], 0.6);
  wash(scene.expanded, () => look.work, 0.3);
  wash(scene.fog, () => look.ink, 0.33);
  outline(scene.expanded, `color-mix(in srgb, ${look.work} 62%, black)`);
  outline(scene.fog, look.ink);
  pen.beginPath();
  scene.path.forEach((cell) => pen.lineTo(...centre(cell)));
  const size = Math.max(side * 0.42, pen.canvas.width / 90);
  stroke(look.paper, size * 0.85);
  stroke(look.answer, size * 0.55);
  scene.chokepoints.forEach((cell) => mark(pen, "chokepoints", centre(cell), side * 0.4, look));
  for (const [name, cell] of Object.entries(scene.markers)) mark(pen, name, centre(cell), size, look);
  if (cursor) {
    const reach = Math.max(side / 2, size);
    const [x, y] = centre(cursor);
    pen.beginPath();
    pen.rect(x - reach, y - reach, 2 * reach, 2 * reach);
    stroke(look.paper, size * 0.5);
    stroke(look.ink, size * 0.25);
  }
}

async function render({ model, el }) {
  const map = await surface(model, el, show);
  const { canvas, look } = map;
  for (const [name, text] of Object.entries(look.words.names)) {
    if (MARKS[name]) explain(map.legend, text, (pen) => mark(pen, name, [0, 0], 0.3, look));
    if (name !== "expanded") continue;
    explain(map.legend, text, (pen) => Object.assign(pen, { fillStyle: look.work }).fillRect(-0.3, -0.3, 0.6, 0.6));
  }

  let held = null; // the marker being dragged, or "brush"
  let chosen = Object.keys(model.get("scene").markers).at(-1) ?? "brush"; // what the arrows move
  let brushAt = [0, 0];
  let pointed = null; // the cell under the pointer
  let isTyping = false; // were the keys used after the pointer?

  function show() {
    const scene = { ...model.get("scene"), markers: { ...model.get("scene").markers } };
    const terrain = [...scene.terrain];
    for (const { tool, cell } of map.waiting()) { // follow the hand without waiting
      if (tool !== "brush") scene.markers[tool] = cell;
      else terrain[cell[0] * scene.columns + cell[1]] = scene.brush;
    }
    const { ground, side } = map.prepare(scene, terrain);
    draw(canvas.getContext("2d"), side, scene, ground, look, isTyping && placeOf(chosen));
    describe();
  }

  // Where a marker or the brush is, counting the moves that Python has not answered yet.
  function placeOf(name) {
    if (name === "brush") return (brushAt = map.within(brushAt));
    const move = map.waiting().findLast(({ tool }) => tool === name);
    return move?.cell ?? model.get("scene").markers[name];
  }

  function describe() {
    if (isTyping) map.describe(placeOf(chosen), look.words.keys[chosen]);
    else map.describe(pointed && map.within(pointed));
  }

  let due = false;
  function report(tool, cell, first) {
    map.report({ tool, cell, first });
    if (!due) requestAnimationFrame(() => ((due = false), show()));
    due = true;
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
    const cell = map.cellAt(event);
    held = markerAt(cell) ?? "brush";
    if (held === "brush") event.preventDefault(); // spares the notebook selecting this cell
    if (held === "brush") brushAt = cell;
    [chosen, isTyping, last] = [held, false, String(cell)];
    canvas.setPointerCapture(event.pointerId);
    report(held, cell, true);
  };
  canvas.onpointermove = (event) => {
    const cell = map.cellAt(event);
    canvas.style.cursor = markerAt(cell) ? "grab" : "crosshair";
    if (held && String(cell) !== last) report(held, cell, false);
    if (held === "brush") brushAt = cell;
    [last, pointed] = [String(cell), cell];
    if (isTyping) setTyping(false);
    describe();
  };
  canvas.onpointerleave = () => {
    pointed = null;
    describe();
  };
  canvas.onpointerup = canvas.onpointercancel = () => (held = null);

  function setTyping(value) {
    isTyping = value;
    show();
  }
  canvas.onfocus = () => setTyping(canvas.matches(":focus-visible"));
  let isStroke = false; // is Shift still down since the last painted cell?
  canvas.onblur = () => {
    isStroke = false;
    setTyping(false);
  };
  canvas.onkeyup = (event) => (isStroke &&= event.shiftKey);
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return; // these are JupyterLab's
    const { markers, rows, columns } = model.get("scene");
    const step = ARROWS[event.key];
    if (step) {
      const from = placeOf(chosen);
      const to = [from[0] + step[0], from[1] + step[1]];
      if (to[0] >= 0 && to[0] < rows && to[1] >= 0 && to[1] < columns) move(from, to, event);
    } else if (event.key === "Enter" && !event.shiftKey) {
      const tools = [...Object.keys(markers), "brush"];
      chosen = tools[(tools.indexOf(chosen) + 1) % tools.length];
    } else if (event.key === " ") {
      if (chosen === "brush") report("brush", brushAt, true);
      chosen = "brush";
    } else return;
    event.preventDefault();
    event.stopPropagation();
    setTyping(true);
  };

  function move(from, to, { shiftKey, repeat }) {
    if (chosen !== "brush") return report(chosen, to, !repeat);
    if (shiftKey && !isStroke) report("brush", from, true);
    if (shiftKey) report("brush", to, false);
    [brushAt, isStroke] = [to, shiftKey];
  }

  show();
  return map.close;
}

export default { render };
