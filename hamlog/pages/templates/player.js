// Steps through frames that were computed beforehand.
document.documentElement.classList.add("scripted");
const player = (() => {
  const { byId, make } = table;
  const words = JSON.parse(byId("words").textContent);
  const playerName = (seat) => table.playerName(game.names, seat);
  let game, frames, address, buttons, last, position;
  let timer = null;
  // Advice on a costly move is about the table as its player saw it.
  let showsBefore = false;

  const across = (step) => (100 * Math.min(step, frames.length - 1)) / Math.max(1, frames.length - 1);

  // A game from a photo has its lines in the transcript.
  const linesOfPaper = (list, step) => [...document.querySelectorAll(`#transcript .line[data-${list}~="${step}"]`)];

  function listMoves() {
    buttons = [];
    const add = (text, className) => {
      const step = buttons.length;
      // The list is one tab stop, at the current step. The arrow keys move within it.
      buttons.push(Object.assign(make("button", className, text), { tabIndex: -1, onclick: () => goByHand(step) }));
      buttons[step].classList.toggle("unclear", linesOfPaper("flagged", step).length > 0);
      return buttons[step];
    };
    const items = [];
    let turn = null;
    for (const frame of frames) {
      const button = frame.cost === null ? add(frame.brief, "") : add(`${frame.brief} ?\u00a0−${frame.cost}`, "costly");
      if (frame.actor === null) {
        items.push(make("li", "aside", button));
        turn = null;
      } else if (frame.turn || !turn) {
        turn = make("li", "", make("span", "turn", frame.turn ?? ""), make("b", "name", playerName(frame.actor)), button);
        turn.classList.add(`p${frame.actor}`);
        items.push(turn);
      } else {
        turn.append(button);
      }
    }
    const later = game.problem && !game.later.length ? [[0, words.problem]] : game.later;
    for (const [index, [number, text]] of later.entries()) {
      const move = index ? make("span", "", text) : add(`✗ ${text}`, "broken");
      items.push(make("li", "later", make("span", "turn", number || ""), move));
    }
    byId("moves").replaceChildren(...items);
  }

  function drawTable(frame, before, advises) {
    if (advises && showsBefore) {
      const seats = before.seats.map((seat) => ({ ...seat, fresh: [] }));
      const earlier = { ...before, seats, taken: frame.taken, refilled: [], status: words.beforeMove };
      table.draw(game.names, earlier, earlier);
      for (const [row, mark] of [[frame.taken, "played"], [frame.better, "better"]]) {
        byId("ring").querySelector(`[data-row="${row}"]`)?.append(make("b", `mark ${mark}`, words[mark]));
      }
    } else {
      table.draw(game.names, frame, before);
    }
    if (advises) byId("status").firstChild.after(beforeOrAfter());
  }

  function beforeOrAfter() {
    const button = make("button", "", showsBefore ? words.showAfter : words.showBefore);
    const onclick = () => {
      showsBefore = !showsBefore;
      draw();
      byId("flip").focus();
    };
    return Object.assign(button, { id: "flip", onclick });
  }

  function draw() {
    const atProblem = position === frames.length;
    const frame = frames[Math.min(position, frames.length - 1)];
    const before = frames[position - 1] ?? frame;
    drawTable(frame, before, frame.cost !== null && !atProblem);
    const review = frame.review ? [" ", make("span", frame.cost === null ? "review" : "advice", frame.review)] : [];
    byId("sentence").replaceChildren(...(atProblem ? [game.problem] : [frame.sentence, ...review]));
    byId("sentence").className = atProblem ? "broken" : "";
    byId("paper").replaceChildren(...linesOfPaper("steps", position).map((line) => line.cloneNode(true)));
    byId("paper").querySelector(`[data-flagged~="${position}"]`)?.scrollIntoView({ block: "nearest" });
    byId("step").value = atProblem ? words.problem : `${position} / ${frames.length - 1}`;
    byId("slider").value = position;
    for (const line of document.querySelectorAll(".now")) {
      for (const end of ["x1", "x2"]) line.setAttribute(end, `${across(position)}%`);
    }
  }

  function go(step, toAdvice = false) {
    const left = buttons[position];
    left.removeAttribute("aria-current");
    left.tabIndex = -1;
    position = Math.max(0, Math.min(step, last));
    // Whoever goes to the end wants to see who won.
    showsBefore = position < last || toAdvice;
    draw();
    const current = buttons[position];
    current.setAttribute("aria-current", "step");
    current.tabIndex = 0;
    if (byId("moves").contains(document.activeElement)) current.focus({ preventScroll: true });
    // Only the list scrolls, so that a phone keeps the table in sight.
    byId("moves").scrollTop = current.offsetTop - byId("moves").clientHeight / 2;
    if (position === last) stop();
    remember();
  }

  function goByHand(step, toAdvice) {
    stop();
    go(step, toAdvice);
  }

  function remember() {
    try {
      history.replaceState(history.state, "", address + position);
    } catch {
      // Some previews forbid it, and Safari does when it comes too often.
    }
  }

  function goByTurn(by) {
    const ends = [0, ...frames.flatMap((frame, step) => (frame.turn ? [step - 1] : [])), last];
    goByHand((by > 0 ? ends.find((end) => end > position) : ends.findLast((end) => end < position)) ?? position);
  }

  const stepsThatAre = (kind) => buttons.flatMap((button, step) => (button.classList.contains(kind) ? [step] : []));
  const nextOf = (steps) => steps.find((step) => step > position) ?? steps[0] ?? position;

  function stop() {
    clearInterval(timer);
    timer = null;
    byId("play").textContent = words.play;
  }

  function playOrPause() {
    if (timer) return stop();
    if (position === last) go(0);
    timer = setInterval(() => go(position + 1), 900);
    byId("play").textContent = words.pause;
  }

  // `prefix` and the step make the page's address, so that a reload or a link finds the same place.
  function show(data, prefix, step) {
    const at = (columns, index) => Object.fromEntries(Object.entries(columns).map(([key, all]) => [key, all[index]]));
    [game, address, position] = [data, prefix, 0];
    frames = game.frames.sentence.map((_, index) => ({
      ...at(game.frames, index),
      seats: game.seats.map((seat) => at(seat, index)),
      rows: game.rows.map((row) => row[index]),
    }));
    // A broken game has one position beyond its frames: the problem.
    last = byId("slider").max = frames.length - (game.problem ? 0 : 1);
    byId("player").classList.toggle("no-table", !game.has_table);
    byId("player").classList.toggle("reviewed", frames.some((frame) => frame.review));
    byId("player").classList.toggle("with-chances", Boolean(game.chances));
    byId("title").textContent = game.title;
    byId("notices").replaceChildren(...game.notices.map(({ level, text }) => make("p", `notice ${level}`, text)));
    byId("key").replaceChildren(...game.names.map((_, seat) => playerName(seat)));
    // A chart holds figures alone, and no text of a user's.
    for (const id of ["scores", "chances"]) byId(id).lastElementChild.innerHTML = game[id];
    listMoves();
    byId("costly").disabled = byId("costly-explained").hidden = !stepsThatAre("costly").length;
    for (const id of ["stage", "table", "notices", "title"]) byId(id).scrollTop = 0;
    goByHand(Number(step ?? (game.has_table ? 0 : last)));
  }

  const isBelow = () => byId("stage").scrollTop > byId("stage").clientHeight / 2;
  byId("stage").addEventListener("scroll", () => (byId("below").textContent = isBelow() ? words.above : words.below));

  const commands = {
    first: () => goByHand(0),
    back: () => goByHand(position - 1),
    play: playOrPause,
    on: () => goByHand(position + 1),
    last: () => goByHand(last),
    costly: () => goByHand(nextOf(stepsThatAre("costly")), true),
    ringed: () => goByHand(nextOf(stepsThatAre("unclear"))),
    below: () => byId("stage").scrollTo({ top: isBelow() ? 0 : byId("table").offsetHeight, behavior: "smooth" }),
  };
  const keys = {
    Home: commands.first,
    ArrowLeft: commands.back,
    " ": commands.play,
    ArrowRight: commands.on,
    End: commands.last,
    ArrowUp: () => goByTurn(-1),
    ArrowDown: () => goByTurn(1),
    n: commands.costly,
    N: commands.costly,
    u: commands.ringed,
    U: commands.ringed,
  };
  for (const [id, command] of Object.entries(commands)) byId(id)?.addEventListener("click", command);
  for (const chart of document.querySelectorAll("#player .chart")) {
    chart.addEventListener("click", (event) => {
      const { left, width } = chart.firstElementChild.getBoundingClientRect();
      goByHand(Math.round(((event.clientX - left) / width) * (frames.length - 1)));
    });
  }
  byId("slider").addEventListener("input", (event) => goByHand(Number(event.target.value)));
  byId("slider").addEventListener("change", remember);
  document.addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target.closest("button");
    const elsewhere = !byId("player").offsetHeight || event.altKey || event.ctrlKey || event.metaKey;
    if (keys[event.key] && !pressesButton && !elsewhere) {
      event.preventDefault();
      keys[event.key]();
    }
  });

  // Only one finger, moving sideways over a page that is not zoomed in, is a swipe. The rest is the browser's.
  const isZoomed = () => window.visualViewport?.scale > 1.01;
  window.visualViewport?.addEventListener("resize", () => byId("player").classList.toggle("zoomed", isZoomed()));
  let touched = null;
  const begin = (event) => {
    touched = event.touches.length === 1 && event.target.closest("#table") ? event.touches[0] : null;
  };
  document.addEventListener("touchstart", begin, { passive: true });
  byId("table").addEventListener("touchend", (event) => {
    if (!touched || isZoomed()) return;
    const sideways = event.changedTouches[0].clientX - touched.clientX;
    const down = event.changedTouches[0].clientY - touched.clientY;
    touched = null;
    if (Math.abs(sideways) > Math.max(40, 2 * Math.abs(down))) goByHand(position - Math.sign(sideways));
  });

  return { show, stop };
})();
