// Where the machine has no WebGL, a canvas stays blank and the engine says nothing.

export function reportMissingWebGl() {
  const own = HTMLCanvasElement.prototype.getContext;
  /**
   * @this {HTMLCanvasElement}
   * @param {string} kind
   * @param {unknown} options
   */
  function getContext(kind, options) {
    const context = own.call(this, kind, options);
    // A canvas that has a context of another kind gives none either, so a new one is asked.
    if (!context && /webgl/.test(kind) && !own.call(document.createElement("canvas"), kind)) {
      console.error("WebGL is not available on this machine");
    }
    return context;
  }
  Object.assign(HTMLCanvasElement.prototype, { getContext });
}
