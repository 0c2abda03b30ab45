// Draws one frame on the table, for the replay and for the phone. Users' text only ever becomes text nodes.
const table = (() => {
  const byId = (id) => document.getElementById(id);
  const words = JSON.parse(byId("table-words").textContent);
  const RING = [1, 2, 3, 8, null, 4, 7, 6, 5];
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
  }

  function cards(digits, isFresh = () => false) {
    return [...digits].map((digit, at) => {
      const { code, name, value } = words.cards[digit];
      const element = make("span", `card c${digit}${isFresh(at) ? " fresh" : ""}`, code);
      element.dataset.value = value;
      element.title = name;
      return element;
    });
  }

  const playerName = (names, seat) => Object.assign(make("bdi", `p${seat}`, names[seat]), { title: names[seat] });

  function place(frame, row) {
    if (row === null) {
      return Object.assign(make("div", "place", make("span", "card", frame.draw), words.toDraw), { id: "draw" });
    }
    const digits = frame.rows[row - 1];
    const refilled = frame.refilled.includes(row);
    const state = frame.taken === row ? "taken" : refilled ? "refilled" : "";
    const element = make("div", `place ${state}`, ...cards(digits, (at) => refilled && at === digits.length - 1));
    element.dataset.row = row;
    if (digits.length > 3) element.dataset.count = digits.length;
    return element;
  }

  function seatRow(names, frame, before, index) {
    const seat = frame.seats[index];
    const figure = (field, ...extras) => {
      const changed = seat[field] !== before.seats[index][field];
      return make("td", changed ? `${field} changed` : field, ...extras, make("span", "", seat[field] ?? "–"));
    };
    const score = figure("score");
    if (seat.leads) score.title = frame.finished ? words.winner : words.leads;
    return make(
      "tr",
      `${seat.leads ? "leader" : ""} ${frame.next === index ? "next" : ""}`,
      make("td", `name p${index}`, playerName(names, index)),
      figure("hand"),
      make("td", "cards", make("div", "", ...cards(seat.cards, (at) => seat.fresh.includes(at)))),
      figure("blockade", ...cards(seat.top)),
      figure("pile"),
      score,
      make("td", "chance", seat.chance === null ? "–" : percent.format(seat.chance / 100)),
    );
  }

  // Figures that differ from those of the frame `before` stand out. A game without moves has no rows.
  function draw(names, frame, before) {
    byId("ring").replaceChildren(...(frame.rows.length ? RING : []).map((row) => place(frame, row)));
    byId("seats").tBodies[0].replaceChildren(...names.map((_, index) => seatRow(names, frame, before, index)));
    const blocked = frame.blocked ? [make("span", "blocked", words.blocked), ...cards(frame.blocked)] : [];
    byId("status").replaceChildren(frame.status, ...blocked);
  }

  byId("seats").addEventListener("click", () => byId("seats").classList.toggle("unfolded"));

  return { byId, make, cards, playerName, draw };
})();
