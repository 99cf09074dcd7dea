// Where an app catches the error, the engine says nothing of the WebAssembly that the policy refused.

export function reportRefusedWasm() {
  addEventListener("securitypolicyviolation", ({ blockedURI }) => {
    if (blockedURI === "wasm-eval") console.error("WebAssembly was refused by the Content Security Policy");
  });
}
