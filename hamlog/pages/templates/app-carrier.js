// Takes the page's requests to the worker, and shows how far that has loaded.
const carrier = (() => {
  const { byId } = table;
  const waiting = new Map();
  const worker = new Worker(`${app.version}/worker.js`, { type: "module" });
  let sent = 0;
  let log = null;

  worker.onerror = () => app.giveUp(say("browser.not-loaded"));
  worker.onmessage = ({ data: { loaded, broken, id, ...answer } }) => {
    if (loaded) byId("progress").value += loaded;
    if (broken) app.giveUp({ NoStorage: say("browser.no-storage"), TypeError: say("browser.not-loaded") }[broken] || say("browser.too-old"));
    if (id) waiting.get(id)(answer);
    waiting.delete(id);
  };

  // Gives the answer, or null if there is no news. Throws an error whose `told` is for the user.
  async function ask(request, picked) {
    const id = ++sent;
    worker.postMessage({ id, request: { ...request, lang: document.documentElement.lang }, picked });
    const { status, data, error } = await new Promise((resolve) => waiting.set(id, resolve));
    if (status < 400) return data;
    const told = data ? data.failure : error ? `${say("browser.failed")} ${error}` : say("browser.not-stored");
    throw Object.assign(new Error(told), { told, isFinal: true });
  }

  function request(path, parameters, body) {
    const query = Object.fromEntries(new URLSearchParams(parameters));
    return ask({ path, log, query, body: body ? JSON.stringify(body) : "" });
  }

  return { ask, request, recordIn: (name) => (log = name), isAway: () => !log };
})();
