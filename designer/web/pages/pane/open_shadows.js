// Opens an app's closed shadow roots, or nothing in them could be checked. Only the headless browser adds this.

if (window !== top && parent !== top) {
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function attachShadow(options) {
    return attach.call(this, { ...options, mode: "open" });
  };
}
