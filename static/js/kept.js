// What the phone keeps for itself, as JSON in localStorage.
const Kept = (() => {
  // Where storage is blocked or full, entries still last as long as the page.
  const spare = {};
  const attempt = (action) => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };
  const get = (key) => JSON.parse(spare[key] ?? attempt(() => localStorage.getItem(key)) ?? "null");
  return {
    get,
    set(key, value) {
      spare[key] = JSON.stringify(value);
      attempt(() => {
        localStorage.setItem(key, spare[key]);
        delete spare[key];
      });
    },
    remove(key) {
      delete spare[key];
      attempt(() => localStorage.removeItem(key));
    },
    keys(prefix) {
      const all = new Set([...Object.keys(spare), ...(attempt(() => Object.keys(localStorage)) ?? [])]);
      return [...all].filter((key) => key.startsWith(prefix)).sort();
    },
  };
})();
