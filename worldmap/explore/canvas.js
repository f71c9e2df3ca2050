// What the sandbox and a game's board share: a map on a canvas, and a line to Python.
// sandbox.js or board.js follows this text. None of them runs an algorithm.
const WIDTH = 860; // the most pixels that the picture needs; canvas.css sets its size on the page
const HEIGHT = 640;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function add(parent, tag, className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// Writes the numbers of the rows or of the columns: as many as there is room for.
function number(ruler, count, longerSide) {
  const step = [1, 2, 5, 10, 20, 50].find((step) => longerSide / step <= (step === 1 ? 21 : 14));
  ruler.replaceChildren();
  for (let n = 0; n < count; n += step) {
    const label = Object.assign(add(ruler, "span"), { textContent: n });
    label.style.setProperty("--at", `${(100 * (n + 0.5)) / count}%`);
  }
}

// Brings the picture of the terrain up to date, tile by changed tile.
function pave(ground, side, columns, terrain, tiles) {
  const pen = ground.getContext("2d");
  terrain.forEach((symbol, n) => {
    if (ground.terrain[n] === symbol) return;
    const box = [(n % columns) * side, Math.floor(n / columns) * side, side, side];
    if (tiles[symbol]) return pen.drawImage(tiles[symbol], ...box);
    if (symbol === " ") return pen.clearRect(...box);
    pen.fillStyle = `hsl(0 0% ${5 + 10 * symbol}%)`; // a digit, for a cost that is no terrain's
    pen.fillRect(...box);
  });
  ground.terrain = terrain;
}

// An entry of a legend. `paint` draws its sign round the middle of a square of side 1.
function explain(legend, text, paint) {
  const entry = add(legend, "span", "worldmap-key");
  const pen = Object.assign(add(entry, "canvas"), { width: 48, height: 48 }).getContext("2d");
  pen.setTransform(48, 0, 0, 48, 24, 24);
  paint(pen);
  entry.append(text);
}

// `show` draws the scene. It is called whenever Python sends one.
async function surface(model, el, show) {
  const board = add(el, "div", "worldmap-board");
  const rowRuler = add(board, "div", "worldmap-ruler rows");
  const columnRuler = add(board, "div", "worldmap-ruler columns");
  const canvas = add(board, "canvas", "worldmap-canvas");
  const notice = add(board, "div", "worldmap-notice");
  const legend = add(el, "div", "worldmap-legend");
  const readout = add(el, "div", "worldmap-readout");
  Object.assign(canvas, { tabIndex: 0, role: "application" });
  rowRuler.ariaHidden = columnRuler.ariaHidden = "true";
  readout.ariaLive = notice.ariaLive = "polite";
  const look = model.get("look");
  const tiles = {};
  for (const [symbol, png] of Object.entries(look.tiles)) {
    tiles[symbol] = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await tiles[symbol].decode();
  }

  const ground = document.createElement("canvas");
  let unsent = []; // what the hand did while Python was busy
  let sent = []; // what Python is working on
  let sentAt = 0;

  function flush() {
    if (!unsent.length || (sent.length && performance.now() - sentAt < 2000)) return;
    [sent, unsent, sentAt] = [unsent, [], performance.now()];
    model.send({ events: sent });
  }

  function answered() {
    sent = [];
    flush();
    show();
  }

  // A restart or a shutdown of the kernel leaves the widget on the page, with nobody to answer it.
  let isOrphan = false;
  function checkKernel() {
    const manager = model.widget_manager ?? {};
    const { kernel } = manager;
    const isHeard = !("kernel" in manager) ||
      (kernel?.connectionStatus === "connected" && kernel.hasComm(look.comm));
    if (isOrphan === isHeard) {
      [isOrphan, sent, unsent] = [!isHeard, [], []];
      const whole = el.closest(".worldmap-live");
      whole?.classList.toggle("worldmap-orphan", isOrphan);
      whole?.querySelectorAll(":scope > .widget-box").forEach((box) => (box.inert = isOrphan));
      notice.textContent = isOrphan ? look.words.orphan : "";
      show();
    }
    return isHeard;
  }
  const timer = setInterval(checkKernel, 500);
  model.on("change:scene", answered);

  return {
    canvas,
    legend,
    look,
    tiles,
    waiting: () => [...sent, ...unsent],

    report(event) {
      if (!checkKernel()) return;
      unsent.push(event);
      flush();
    },

    // Fits the canvas to the scene. Gives a picture of this terrain, and a cell's side in it.
    prepare({ rows, columns, alt, version }, terrain) {
      const fit = Math.max(Math.floor(Math.min(WIDTH / columns, HEIGHT / rows, 48)), 6);
      const side = Math.round(fit * Math.max(devicePixelRatio, 1));
      const shape = String([rows, columns, side]);
      if (ground.shape !== shape) {
        const size = { width: columns * side, height: rows * side };
        Object.assign(canvas, size);
        Object.assign(ground, size, { shape, terrain: [] });
        board.style.setProperty("--rows", rows);
        board.style.setProperty("--columns", columns);
        number(rowRuler, rows, Math.max(rows, columns));
        number(columnRuler, columns, Math.max(rows, columns));
      }
      canvas.setAttribute("aria-label", alt);
      canvas.dataset.version = version;
      pave(ground, side, columns, terrain, tiles);
      return { ground, side };
    },

    cellAt({ clientX, clientY }) {
      const box = canvas.getBoundingClientRect();
      const { rows, columns } = model.get("scene");
      const row = Math.floor(((clientY - box.top) / box.height) * rows);
      return this.within([row, Math.floor(((clientX - box.left) / box.width) * columns)]);
    },

    // The cell of the map that is nearest to this one.
    within([row, column]) {
      const { rows, columns } = model.get("scene");
      return [Math.min(Math.max(row, 0), rows - 1), Math.min(Math.max(column, 0), columns - 1)];
    },

    // Says under the map what is on a cell, if one is given, and then the advice.
    describe(cell, advice) {
      const { words } = look;
      let about = "";
      if (cell) {
        const [row, column] = cell;
        const symbol = ground.terrain[row * model.get("scene").columns + column];
        const fields = { row, column, terrain: words.terrain[symbol] ?? words.unnamed };
        about = words.cell.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
      }
      readout.textContent = [about, advice].filter(Boolean).join(" ");
    },

    close() {
      clearInterval(timer);
      model.off("change:scene", answered);
    },
  };
}
