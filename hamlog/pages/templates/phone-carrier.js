// Takes the page's requests to the computer.
const carrier = {
  isAway: () => false,

  // Gives the answer, or null if there is no news. Throws an error whose `told` is for the user.
  async request(path, parameters, body, patience) {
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
  },
};
