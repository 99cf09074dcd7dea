// Loads the fonts that the builder wrote into the page.

const faces = JSON.parse(document.getElementById("app-fonts")?.textContent ?? "");
for (const [family, base64, descriptors] of faces) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  document.fonts.add(new FontFace(family, bytes, descriptors));
}
