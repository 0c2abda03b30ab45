// The line to the log. It asks for news twice a second, and sends an order until that is answered.
// Sending twice does no harm, since an order says which table it was meant for.
const link = (() => {
  const { byId } = table;
  const PAUSE = 500;
  const PATIENCE = 4000;
  const PATIENCE_FOR_A_SEARCH = 60000;
  // What the pages of all languages have in common.
  const place = location.pathname.replace(/\w+\.html$/, "");
  const UNSENT = `unsent ${place}`;
  const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE));
  let version = "";
  let isSending = false;
  let orders = 0;
  let followers = 0;

  // Safari may refuse storage altogether. The page then only forgets more on a reload.
  function stored(storage, key, value) {
    try {
      if (value === null) window[storage].removeItem(key);
      else if (value !== undefined) window[storage].setItem(key, JSON.stringify(value));
      return JSON.parse(window[storage].getItem(key));
    } catch (error) {
      return null;
    }
  }

  function trouble(text) {
    byId("connection").hidden = !text;
    byId("connection").textContent = text || "";
  }

  // Gives null where the computer cannot be reached.
  async function ask(path, parameters = {}, body = null) {
    try {
      return await carrier.request(path, parameters, body, PATIENCE_FOR_A_SEARCH);
    } catch (error) {
      trouble(error.told || say("phone.offline"));
      return null;
    }
  }

  // From the table as it is now. Only the latest to follow is told.
  async function follow(show) {
    const own = ++followers;
    const isOver = () => own !== followers || carrier.isAway();
    for (version = ""; !isOver(); await pause()) {
      if (isSending || document.hidden) continue;
      const before = orders;
      try {
        const view = await carrier.request("view", { known: version }, null, PATIENCE);
        // An order's answer is newer.
        if (orders !== before || isOver()) continue;
        trouble(null);
        if (view) {
          version = view.version;
          show(view);
        }
      } catch (error) {
        if (!isSending) trouble(error.told || say("phone.offline"));
      }
    }
  }

  async function answerTo(order) {
    for (; ; await pause()) {
      try {
        return await carrier.request("orders", {}, order, PATIENCE);
      } catch (error) {
        if (error.isFinal) return { refusal: error.told };
        trouble(error.told || say("phone.unsent"));
      }
    }
  }

  // One order at a time.
  async function send(order, tap) {
    isSending = true;
    orders += 1;
    stored("sessionStorage", UNSENT, { order, tap });
    document.body.classList.add("sending");
    const answer = await answerTo(order);
    document.body.classList.remove("sending");
    stored("sessionStorage", UNSENT, null);
    trouble(null);
    if (answer.view) version = answer.view.version;
    isSending = false;
    return answer;
  }

  return { place, stored, ask, follow, send, isSending: () => isSending, unsent: () => stored("sessionStorage", UNSENT) };
})();
