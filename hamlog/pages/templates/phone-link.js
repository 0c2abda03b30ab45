// The line to the computer. It asks for news twice a second, and sends an order until that is answered.
// Sending twice does no harm, since an order says which table it was meant for.
const link = (() => {
  const { byId } = table;
  const { facts, words } = JSON.parse(byId("phone-words").textContent);
  const say = (kind) => words[kind];
  const PAUSE = 500;
  const PATIENCE = 4000;
  const PATIENCE_FOR_A_SEARCH = 60000;
  const UNSENT = `unsent ${location.pathname}`;
  const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE));
  let version = "";
  let isSending = false;
  let orders = 0;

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

  // Gives the answer, or null if there is no news. Throws an error whose `told` is for the user.
  async function request(path, parameters, body, patience = PATIENCE) {
    const query = new URLSearchParams({ ...parameters, lang: document.documentElement.lang });
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), patience);
    try {
      const sending = body ? { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : {};
      const response = await fetch(`${location.pathname}/${path}?${query}`, { ...sending, signal: stop.signal });
      if (response.ok) return response.status === 204 ? null : await response.json();
      const told = response.status === 404 ? say("phone.expired") : (await response.json()).failure;
      throw Object.assign(new Error(told), { told, isFinal: response.status < 500 });
    } finally {
      clearTimeout(timer);
    }
  }

  // Gives null where the computer cannot be reached.
  async function ask(path, parameters = {}, body = null) {
    try {
      return await request(path, parameters, body, PATIENCE_FOR_A_SEARCH);
    } catch (error) {
      trouble(error.told || say("phone.offline"));
      return null;
    }
  }

  async function follow(show) {
    for (; ; await pause()) {
      if (isSending || document.hidden) continue;
      const before = orders;
      try {
        const view = await request("view", { known: version });
        // An order's answer is newer.
        if (orders !== before) continue;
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
        return await request("orders", {}, order);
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

  return { say, facts, stored, ask, follow, send, isSending: () => isSending, unsent: () => stored("sessionStorage", UNSENT) };
})();
