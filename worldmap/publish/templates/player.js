// Shows what Python recorded: the controls choose a frame, and a frame is a list of tiles.
// It follows explore/practice.js in one module, and draws a problem's board with its `render`.
// Each `.player` gets a `state` to read and to set, and fires "moved" when the reader changes it.
const phone = matchMedia("screen and (max-width: 640px)");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const SMALLEST = 0.33;  // of a panel's size; a wider one scrolls sideways, so that it can be read

function cut(source, place, scale = 1, offset = 0) {
  const [left, top, width, height] = place.map((length) => Math.round(length * scale));
  const part = element("canvas", { width, height });
  part.getContext("2d").drawImage(source, -left - offset, -top);
  return part;
}

// A board of text is as tall as the picture beside it. Under that picture, it needs only its lines.
function trimmed(part) {
  const { width, height } = part, { data } = part.getContext("2d").getImageData(0, 0, width, height);
  const lastInk = data.findLastIndex((level) => level < 245);
  return cut(part, [0, 0, width, Math.min(Math.floor(lastInk / 4 / width) + 8, height)]);
}

function legend(source, layout, scale, offset) {
  const keys = element("div", { className: "keys" });
  for (const [place, label] of layout.keys) {
    keys.appendChild(element("span")).append(cut(source, place, scale, offset), label);
  }
  return keys;
}

// On a phone, copy a picture's panels one under another. Its titles and its legend become text.
function stack(screen, source, layout, { alt, titles }, scale = 1, offset = 0) {
  if (!phone.matches || !screen.closest("main")) return;
  const stacked = element("div", { className: "stacked", role: "img", ariaLabel: alt });
  const widths = layout.panels.map((place) => place[2]), order = [...widths.keys()];
  const scrolled = [...screen.querySelectorAll(".sideways")].map((box) => box.scrollLeft);
  const isPair = order.length === 3 && Math.abs(widths[0] - widths[2]) < 2 && !titles[1];
  for (const n of isPair ? [0, 2, 1] : order) {  // what stands between a pair goes under it
    const whole = cut(source, layout.panels[n], scale, offset), part = titles[n] ? whole : trimmed(whole);
    Object.assign(part.style, { width: `${widths[n]}px`, minWidth: `${SMALLEST * widths[n]}px` });
    if (titles[n]) stacked.append(element("div", { className: "title", textContent: titles[n] }));
    stacked.appendChild(element("div", { className: "sideways" })).append(part);
  }
  stacked.append(legend(source, layout, scale, offset));
  screen.querySelector(".stacked")?.remove();
  screen.append(stacked);
  stacked.querySelectorAll(".sideways").forEach((box, n) => (box.scrollLeft = scrolled[n] ?? 0));
}

async function stackStill(screen) {
  const image = screen.querySelector("img"), { layout, titles } = JSON.parse(screen.dataset.parts);
  await loaded(image);
  stack(screen, image, layout, { alt: image.alt, titles }, image.naturalWidth / layout.width);
}

function loaded(image) {
  return new Promise((resolve) => {
    if (image.complete && image.naturalWidth) resolve(image);
    else image.addEventListener("load", () => resolve(image));
  });
}

async function unpack(player) {
  const text = player.querySelector("script[type='application/gzip']").textContent;
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const film = await new Response(unzipped).json();
  const sheets = [...player.querySelectorAll("script[type='image/webp']")].map((sheet) =>
    loaded(element("img", { src: `data:image/webp;base64,${sheet.textContent}` })));
  return { ...film, sheets: await Promise.all(sheets) };
}

// Draw the tiles that differ from the frame before. Gives the picture's left edge.
function paint(canvas, film, frame, before) {
  const context = canvas.getContext("2d"), { tile, across } = film;
  const { width, height } = film.layouts[frame.layout];
  const left = Math.floor((canvas.width - width) / 2), columns = Math.ceil(width / tile);
  const kept = before?.layout === frame.layout ? before.tiles : [];
  if (!kept.length) context.clearRect(0, 0, canvas.width, canvas.height);
  frame.tiles.forEach((number, at) => {
    if (number === kept[at]) return;
    const x = (at % columns) * tile, y = Math.floor(at / columns) * tile;
    const w = Math.min(tile, width - x), h = Math.min(tile, height - y);
    const sheet = film.sheets[Math.floor(number / across ** 2)], place = number % across ** 2;
    const fromX = (place % across) * tile, fromY = Math.floor(place / across) * tile;
    context.drawImage(sheet, fromX, fromY, w, h, left + x, y, w, h);
  });
  return left;
}

function list(box, listing) {
  const code = box.querySelector(".code-lines"), scrolled = code.scrollTop;
  code.replaceChildren(...listing.lines.map((line) => element("div", { textContent: line })));
  code.scrollTop = scrolled;
  code.children[listing.current]?.setAttribute("aria-current", "step");
  scrollToMark(code);
  box.querySelector(".variables").replaceChildren(...listing.variables.map(([name, value]) => {
    const item = element("span");
    item.append(element("b", { textContent: name }), ` = ${value}`);
    return item;
  }));
}

function scrollToMark(code) {
  const line = code.querySelector("[aria-current]");
  if (!line) return;
  const top = line.offsetTop - code.scrollTop;
  if (top < 0 || top + line.offsetHeight > code.clientHeight) {
    code.scrollTop = line.offsetTop - code.clientHeight / 2;
  }
}

// A stepper's buttons. `go` shows a step, and `at` gives the one that is shown.
function addButtons(player, form, at, go) {
  const { play, back, forward, control0: step } = form.elements, last = +step.max;
  let timer = null;
  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = play.dataset.play;
  }
  function advance(to) {
    go(to);
    if (to === last) pause();
  }
  play.addEventListener("click", () => {
    if (timer !== null) return pause();
    timer = setInterval(() => advance(at() + 1), 1000 * player.dataset.seconds);
    play.textContent = play.dataset.pause;
    advance(at() === last ? 0 : at() + 1);
  });
  for (const [button, by] of [[back, -1], [forward, 1]]) {
    button.addEventListener("click", () => {
      pause();
      go(Math.min(Math.max(at() + by, 0), last));
    });
  }
  step.addEventListener("input", pause);
  player.addEventListener("leave", pause);
}

// The state is each control's position. Frames are in the order of nested loops over the controls.
function explorer(player, film, moved) {
  const moving = player.querySelector(".moving"), form = moving.querySelector("form");
  const canvas = moving.querySelector("canvas"), boxes = [...form.querySelectorAll("[data-size]")];
  const inputs = boxes.map((_, n) => form.elements[`control${n}`]);
  const sizes = boxes.map((box) => +box.dataset.size);
  const read = () => inputs.map((input) => +(input.type === "checkbox" ? input.checked : input.value));
  const indexOf = (positions) => positions.reduce((index, at, n) => index * sizes[n] + at, 0);
  const looks = film.frames.map((frame) => JSON.stringify(frame));
  function isIdle(n, index) {  // would this control change nothing, from this frame?
    const stride = sizes.slice(n + 1).reduce((a, b) => a * b, 1);
    const first = index - (Math.floor(index / stride) % sizes[n]) * stride;
    return [...Array(sizes[n]).keys()].every((at) => looks[first + at * stride] === looks[index]);
  }
  let before;
  function show() {
    const index = indexOf(read()), frame = film.frames[index];
    const left = paint(canvas, film, frame, before);
    stack(canvas.parentElement, canvas, film.layouts[frame.layout], frame, 1, left);
    canvas.setAttribute("aria-label", frame.alt);
    moving.querySelector("[role=status]").textContent = frame.sentence;
    if (frame.listing) list(moving.querySelector(".listing"), frame.listing);
    for (const slider of form.querySelectorAll("[type=range]")) {
      const label = JSON.parse(slider.dataset.labels)[slider.value];
      slider.setAttribute("aria-valuetext", label);
      slider.nextElementSibling.textContent = label;
    }
    boxes.forEach((box, n) => (box.disabled = isIdle(n, index)));
    if (form.elements.play) {
      form.elements.back.ariaDisabled = index === 0;
      form.elements.forward.ariaDisabled = index === looks.length - 1;
    }
    before = frame;
    player.dataset.frame = index;
  }
  function write(positions) {
    inputs.forEach((input, n) => (input[input.type === "checkbox" ? "checked" : "value"] = positions[n]));
    show();
  }
  boxes.forEach((box, n) => (box.hidden = looks.every((_, index) => isIdle(n, index))));
  form.addEventListener("input", () => (show(), moved()));
  if (form.elements.play) {
    addButtons(player, form, () => read()[0], (to) => (write(read().with(0, to)), moved()));
  }
  return { read, write };
}

// A problem by hand. Python has worked out each turn, and the reply to each answer.
function problem(player, film, moved) {
  const { show, restart, another } = player.querySelector("form").elements;
  const status = player.querySelector("[role=status]"), words = status.dataset;
  const fresh = (variant) => ({ variant, at: 0, picked: [], mistakes: 0, shown: 0, said: words.start });
  let state = fresh(0), scene, redraw;
  const turn = () => film.variants[state.variant][state.at];
  const missing = (picked) =>
    [...turn().options.keys()].filter((n) => turn().options[n].right && !picked.includes(n));

  function write(next) {
    state = next;
    const frame = turn(), layout = film.layouts[frame.layout], { width, height } = layout;
    const canvas = element("canvas", { width, height });
    paint(canvas, film, frame);
    const alone = phone.matches && layout.panels.length === 1;  // then the picture gets all the width
    const place = alone ? layout.panels[0] : [0, 0, width, height];
    const options = frame.options.map(({ label, spot, right }, n) => ({
      label,
      spot: spot && [(spot[0] * width - place[0]) / place[2], (spot[1] * height - place[1]) / place[3]],
      mark: state.picked.includes(n) ? (right ? "right" : "wrong") : "",
    }));
    const summary = words.summary.replace("{mistakes}", state.mistakes).replace("{shown}", state.shown);
    const texts = { ...frame.texts, question: options.length ? frame.texts.question : summary };
    scene = { image: { src: cut(canvas, place).toDataURL(), alt: frame.alt }, texts, options };
    redraw ? redraw() : render({ model, el: player.querySelector(".board") });
    player.querySelector(".board-keys").replaceChildren(...(alone ? [frame.titles[0], legend(canvas, layout)] : []));
    Object.assign(status, { textContent: state.said, className: state.mark ?? "" });
    show.disabled = !options.length;
    restart.disabled = !state.at && !state.picked.length;
    player.dataset.frame = `${state.variant} ${state.at}`;
  }
  function answer(n, said, shown = 0) {
    const { right } = turn().options[n], picked = [...new Set([...state.picked, n])];
    const mistakes = state.mistakes + (!right && !state.picked.includes(n)), left = missing(picked).length;
    const next = { ...state, picked, mistakes, said, shown: state.shown + shown, mark: right ? "right" : "wrong" };
    if (right && left) next.said += ` ${turn().missing[left]}`;
    if (right && !left) Object.assign(next, { at: state.at + 1, picked: [] });
    if (turn().solved) Object.assign(next, { said: "", mark: "", shown: state.shown });
    change(next);
  }
  const change = (next) => (write(next), moved());
  const model = {
    get: () => scene,
    on: (_, draw) => (redraw = draw),
    send: ({ option }) => answer(option, turn().options[option].reply),
  };
  show.onclick = () => missing(state.picked).slice(0, 1).forEach((n) => answer(n, turn().options[n].given, 1));
  restart.onclick = () => change(fresh(state.variant));
  another.onclick = () => change(fresh((state.variant + 1) % film.variants.length));
  return { read: () => state, write };
}

async function start(player) {
  player.classList.add("ready");  // at once, so that a slide is measured with its controls
  const film = await unpack(player), moved = () => player.dispatchEvent(new Event("moved"));
  const { read, write } = (film.variants ? problem : explorer)(player, film, moved);
  Object.defineProperty(player, "state", { get: read, set: write });
  player.querySelector("form").addEventListener("submit", (event) => event.preventDefault());
  phone.addEventListener("change", () => write(read()));
  write(read());
}

window.playersStarted = Promise.all([...document.querySelectorAll(".player")].map((player) =>
  start(player).catch((error) => {
    player.classList.remove("ready");  // an old browser keeps the still
    console.error(error);
  })));
const stackStills = () => document.querySelectorAll(".screen[data-parts]").forEach(stackStill);
phone.addEventListener("change", stackStills);
stackStills();
