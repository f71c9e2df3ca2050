function fit(body) {
  const content = body.firstElementChild;
  const tooWide = (box) => box.scrollWidth > box.clientWidth + 1;
  body.style.fontSize = "";
  for (const code of body.querySelectorAll("pre")) {  // a long line shrinks its listing alone
    for (let size = 25; size > 4 && tooWide(code); size -= 0.25) {
      code.style.fontSize = `min(.8em, ${size}px)`;
    }
  }
  for (let size = 32; size > 4; size -= 0.5) {
    body.style.fontSize = size + "px";
    body.style.setProperty("--room", Math.max(6, size - 14));  // in lines, for a player's code
    if (content.offsetHeight <= 672 && !tooWide(content)) break;
  }
}
// A control keeps the keys that it has a use for. The rest go to the deck, a clicker's among them.
function shareKeys(event) {
  const control = event.target;
  if (["Tab", "Shift"].includes(event.key)) return;
  const moves = control.matches("[type=range], [type=radio], select, .code-lines, .variables");
  if ((moves ? /^(Arrow.*|Home|End)$/ : /^( |Enter)$/).test(event.key)) {
    event.stopPropagation();
  } else {
    control.blur();  // reveal.js ignores every key while an input has the focus
    if (event.key.startsWith("Page")) event.preventDefault();
  }
}
// The clicker's stops in a player are fragments with nothing in them. Show the last one reached.
function followClicks(player) {
  const reached = player.querySelectorAll(".click.visible").length;
  if (!player.dataset.clicks || player.dataset.reached === String(reached)) return;
  player.dataset.reached = reached;
  player.dispatchEvent(new Event("leave"));
  player.state = JSON.parse(player.dataset.clicks)[reached];
  player.dispatchEvent(new Event("moved"));
}
// So is the click that opens a fold, such as "The repair".
function unfoldOnClick(fold) {
  const click = Object.assign(document.createElement("span"), { className: "fragment" });
  fold.after(click);
  for (const name of ["fragmentshown", "fragmenthidden"]) {
    Reveal.on(name, ({ fragments }) => {
      if (fragments.includes(click)) fold.open = name === "fragmentshown";
    });
  }
}
// The speaker's view holds the deck in a frame. That copy and the projector tell each other of
// every move. Pages opened from a disk have no origin in common, so they know each other by window.
function connect(players, isSpeakers) {
  let peer = isSpeakers ? parent.opener : null;
  const post = (about) => peer?.postMessage(JSON.stringify({ namespace: "worldmap", ...about }), "*");
  const tell = (player, number) => post({ number, state: player.state });
  players.forEach((player, number) => player.addEventListener("moved", () => tell(player, number)));
  addEventListener("message", ({ source, data }) => {
    if (!String(data).startsWith('{"namespace":"worldmap"')) return;
    if (isSpeakers ? source !== peer : source?.parent.opener !== window) return;
    const { number, state } = JSON.parse(data);
    if (state) {
      players[number].dispatchEvent(new Event("leave"));
      players[number].state = state;
    } else if (peer !== source) {
      peer = source;
      players.forEach(tell);
    }
  });
  if (isSpeakers) {
    post({});
    setInterval(() => post({}), 1000);  // the projector's page may be loaded again
  }
}
addEventListener("load", async () => {
  await window.playersStarted;
  const sections = document.querySelectorAll(".slides section");
  sections.forEach((section) => (section.style.display = "block"));  // hidden ones have no size
  document.querySelectorAll(".slide-body").forEach(fit);
  sections.forEach((section) => (section.style.display = ""));
  addEventListener("toggle", (event) => {
    const body = event.target.closest(".slide-body");
    if (body?.offsetHeight) fit(body);
  }, true);
  if (!window.Reveal) return (document.getElementById("offline").hidden = false);
  document.querySelectorAll(".slide-body details").forEach(unfoldOnClick);
  Reveal.initialize({
    width: 1280, height: 720, margin: 0.01, center: false, maxScale: 5, hash: true,
    transition: "none", slideNumber: "c/t", controlsTutorial: false, navigationMode: "linear",
    defaultTiming: document.querySelector("[data-timing]") ? 60 : null,  // turns on the pacing timer
    plugins: window.RevealNotes ? [RevealNotes] : [],
    scrollActivationWidth: null,
  });
  const players = [...document.querySelectorAll(".player.ready")];
  const isSpeakers = parent !== window && /receiver.*postMessageEvents=true/.test(location.search);
  connect(players, isSpeakers);
  for (const player of players) player.addEventListener("keydown", shareKeys);
  for (const name of isSpeakers ? [] : ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) {
    Reveal.on(name, () => players.forEach(followClicks));
  }
  Reveal.on("slidechanged", (event) => {
    for (const player of event.previousSlide?.querySelectorAll(".player") ?? []) {
      player.dispatchEvent(new Event("leave"));
    }
  });
});
