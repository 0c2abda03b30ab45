// What the scorekeeper's screens are made of: buttons, cards to name, and sheets that cover the table.
const parts = (() => {
  const { byId, make } = table;
  const { cards } = facts;
  const UNKNOWN = "?";
  const COLORS = cards.filter((name) => name !== UNKNOWN);
  const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };
  const FREEZE = 1200;
  const NOTICE = 4000;
  const DEEPEST = 2;
  let isGoingBack = false;
  let lastTap = null;
  let frozenUntil = 0;
  let noticeTimer = null;
  // The taps that came to nothing, since the last one that did something.
  let dropped = [];

  // Every tap passes here first. The answer to one can be there before the second half of a double tap, which would
  // then hit the next screen. Two cards of one color are two quick taps on one spot too, so a palette takes those.
  function guard(event) {
    const target = event.target.closest("button, a, label, summary");
    // A label hands its tap on to its box, and Enter in a field to the form's button.
    if (!target || (lastTap && lastTap.target.control === event.target && lastTap.stamp === event.timeStamp)) return;
    const tap = { target, stamp: event.timeStamp, time: performance.now(), x: event.clientX, y: event.clientY };
    const isNear = lastTap && event.detail && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP.pixels;
    const isSoon = isNear && tap.time - lastTap.time < DOUBLE_TAP.milliseconds;
    const isRepeated = isSoon && ![target, lastTap.target].every((one) => one.matches(".names"));
    lastTap = tap;
    if (!isRepeated && tap.time >= frozenUntil) return;
    if (!isRepeated) drop(say("phone.others-wrote"));
    event.preventDefault();
    event.stopPropagation();
  }
  document.addEventListener("click", guard, true);

  const tapped = () => (lastTap ? lastTap.target.getAttribute("aria-label") || lastTap.target.textContent : "");

  function showNotice(text) {
    clearTimeout(noticeTimer);
    byId("toast").textContent = text || "";
    byId("toast").hidden = !text;
  }

  function toast(text) {
    if (dropped.length) return;
    showNotice(text);
    noticeTimer = setTimeout(showNotice, NOTICE);
  }

  // The scorekeeper may have looked away, so this notice stays until they go on.
  function drop(why) {
    dropped.push(tapped());
    showNotice(`${say("phone.not-entered")}: ${dropped.join(", ")}. ${why}`);
  }

  function goOn() {
    dropped = [];
    showNotice(null);
  }

  // A tap that comes just after someone else's entry was meant for the table before it.
  function freeze() {
    frozenUntil = performance.now() + FREEZE;
    toast(say("phone.others-wrote"));
  }

  const button = (className, act, ...face) => Object.assign(make("button", className, ...face), { type: "button", onclick: () => act() });
  const card = (name) => table.cards(String(cards.indexOf(name)))[0];

  function labelled(element, label) {
    element.setAttribute("aria-label", label);
    return element;
  }

  // What the record forbids is pale. It can still be tapped, and that leads to a way out.
  function offered(element, isLegal) {
    element.setAttribute("aria-disabled", String(!isLegal));
    return element;
  }

  // It shows the card's code, so it needs no color vision.
  function colorButton(color, act, count = "") {
    const { textContent, title } = card(color);
    const face = [make("b", "", textContent), make("small", "", count)];
    return labelled(button(`color c${cards.indexOf(color)}`, act, ...face), title);
  }

  // Slots for the new cards of some rows, and the colors to fill them with. `name(at, card)` is told each tap.
  function cardPicker(slots, palette, { rows, named, at, spent = [], choose, name }) {
    const slot = (row, index) => {
      const element = button("slot", () => choose(index), make("small", "", `${say("phone.row")} ${row}`), card(named[index]));
      element.setAttribute("aria-pressed", String(index === at));
      return element;
    };
    const naming = (color) => {
      const element = colorButton(color, () => name(at, color));
      element.classList.add("names");
      return offered(element, !spent.includes(color));
    };
    slots.replaceChildren(...rows.map(slot), naming(UNKNOWN));
    palette.replaceChildren(...COLORS.map(naming));
  }

  // The browser's Back closes what is open. A browser skips an entry of its history that no tap made, so each tap that
  // opens something makes one, as deep as sheets can lie on one another.
  function catchBack() {
    if (!isGoingBack && history.state < DEEPEST) history.pushState(history.state + 1, "");
  }
  addEventListener("popstate", () => {
    const way = document.querySelector(".sheet:not([hidden]) .closes") || byId("leave-step");
    isGoingBack = true;
    if (!way.hidden) way.onclick();
    isGoingBack = false;
  });

  function open(id) {
    for (const sheet of document.querySelectorAll(".sheet")) sheet.hidden = sheet.id !== id;
    document.body.dataset.sheet = id || "";
    if (id) {
      if (!byId(id).querySelector(".closes").hidden) catchBack();
      byId(id).querySelector(".body").scrollTop = 0;
      byId(id).focus();
    }
  }

  const onClose = (id, act) => (byId(id).querySelector(".closes").onclick = act);

  function question(title, ...body) {
    onClose("question", () => open(null));
    byId("question-title").textContent = title;
    byId("question").querySelector(".body").replaceChildren(...body);
    open("question");
  }

  for (const element of document.querySelectorAll(".closes")) element.onclick = () => open(null);
  byId("toast").onclick = goOn;

  return { UNKNOWN, COLORS, tapped, toast, drop, goOn, freeze, button, card, labelled, offered, colorButton, cardPicker, catchBack, open, onClose, question };
})();
