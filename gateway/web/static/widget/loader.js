// Served as /widget.js. A classic script, so that `Zhanggui` exists as soon as the tag has run.
(() => {
  if (window.Zhanggui) return;
  const tag = document.currentScript;
  const server = new URL(".", tag.src);
  const parsed = new Promise((done) => {
    if (document.body) done();
    else document.addEventListener("DOMContentLoaded", done);
  });
  const widget = Promise.all([import(new URL("static/widget/widget.js", server)), parsed]).then(
    ([{ Widget }]) => new Widget(server, { ...tag.dataset }),
  );
  window.Zhanggui = {};
  for (const name of ["open", "close", "ask", "price", "add", "setProduct", "setCart", "signIn", "signOut"]) {
    window.Zhanggui[name] = async (...values) => (await widget)[name](...values);
  }
})();
