// What the scorekeeper's screens are made of: buttons, cards to name, and sheets that cover the table.
const parts = (() => {
  const { byId, make } = table;
  const { words } = link;
  const { cards } = words.facts;
  const UNKNOWN = "?";
  const COLORS = cards.filter((name) => name !== UNKNOWN);
  const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };
  let lastTap = null;
  let isRepeated = false;
  let frozenUntil = 0;
  let toastTimer = null;

  // The answer to a tap can be there before the second half of a double tap, which would then hit the next screen.
  // Two cards of one color are two quick taps on one spot too, so a palette takes those.
  function noteTap(event) {
    const tap = { time: performance.now(), x: event.clientX, y: event.clientY, names: event.target.closest(".names") };
    const isNear = lastTap && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP.pixels;
    isRepeated = isNear && tap.time - lastTap.time < DOUBLE_TAP.milliseconds && !(tap.names && lastTap.names);
    lastTap = tap;
  }
  document.addEventListener("click", noteTap, true);

  function onTap(element, act) {
    element.onclick = () => {
      if (!isRepeated && performance.now() >= frozenUntil) act();
    };
    return element;
  }

  function toast(text) {
    byId("toast").textContent = text;
    byId("toast").hidden = false;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (byId("toast").hidden = true), 3000);
  }

  // A tap that comes just after someone else's entry was meant for the table before it.
  function freeze(why) {
    frozenUntil = performance.now() + 1200;
    toast(why);
  }

  const button = (className, act, ...face) => onTap(Object.assign(make("button", className, ...face), { type: "button" }), act);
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
      const element = button("slot", () => choose(index), make("small", "", `${words.row} ${row}`), card(named[index]));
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

  function open(id) {
    for (const sheet of document.querySelectorAll(".sheet")) sheet.hidden = sheet.id !== id;
    byId("phone").classList.toggle("covered", Boolean(id));
    if (id) {
      byId(id).querySelector(".body").scrollTop = 0;
      byId(id).focus();
    }
  }

  function question(title, ...body) {
    byId("question-title").textContent = title;
    byId("question").querySelector(".body").replaceChildren(...body);
    open("question");
  }

  for (const element of document.querySelectorAll(".closes")) onTap(element, () => open(null));

  return { UNKNOWN, COLORS, onTap, toast, freeze, button, card, labelled, offered, colorButton, cardPicker, open, question };
})();
