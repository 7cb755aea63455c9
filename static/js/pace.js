// A key's own effect is painted first. Sending and tidying come after.
const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

// Drawing a reply keeps a slow phone busy, and a key that came then would wait for it. While a
// thumb is quick, the next key is furthest off just after a digit has been painted.
const Pace = (() => {
  const QUICK = 200;
  const waiting = [];
  let keyedAt = -QUICK;
  return {
    keyed(isDigit) {
      keyedAt = performance.now();
      if (isDigit) afterPaint(() => waiting.splice(0).forEach((go) => go()));
    },
    lull: () => performance.now() - keyedAt < QUICK && new Promise((go) => (waiting.push(go), setTimeout(go, QUICK))),
  };
})();
