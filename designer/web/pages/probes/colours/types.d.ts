// What the colours probe passes around. check/colours/samples.py reads `Reading` and `Paint`.

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. */
type Rgba = number[];
type Area = { left: number; top: number; right: number; bottom: number };
type Interaction = "" | "hover" | "focus";

/** What cuts a box off. `clip` holds for good; `port` is what shows now, and scrolling changes it. */
type Clipping = { clip: Area; port: Area; scroller?: PaintedBox };

/** An element or a pseudo-element, with what it and its ancestors do to its colours. */
interface PaintedBox {
  element: Element;
  part: string;
  style: CSSStyleDeclaration;
  parent?: PaintedBox;
  children: PaintedBox[];
  texts: Text[];
  rect: Area;
  visible: boolean;
  fill: Rgba;
  /** Its background is more than one colour. */
  patterned: boolean;
  /** The nearest box, itself included, that is lifted out of the flow and painted above it. */
  lift?: PaintedBox;
  sticky?: PaintedBox;
  /** The same for boxes with the same tags and classes all the way up. */
  kin: number;
  /** The box whose background is clipped to this one's text. */
  inkedBy?: Element;
  opacity: number;
  /** With the opacity of its ancestors. */
  totalOpacity: number;
  scale: number;
  /** A filter, a blend or a mask stands between it and the screen. */
  altered: boolean;
  blended: boolean;
  exempt: boolean;
  outer: Clipping;
  inner: Clipping;
  forAbsolute: Clipping;
  forFixed: Clipping;
}

/** A colour, with the custom properties that it came through, nearest first. */
type Ink = { colour: Rgba; names: string[]; origin: "variable" | "literal" | "derived" | "unknown" };
type Layer = { colour: Rgba; names: string[]; opacity: number };

/** Something that must contrast with what is behind it. The best of its inks counts. */
interface Specimen {
  what: "text" | "placeholder" | "border" | "ring" | "mark" | "icon";
  box: PaintedBox;
  rect: Area;
  inks: Ink[];
  /** From the nearest to the canvas; null where only pixels can tell. */
  layers: Layer[] | null;
  text?: string;
  node?: Text;
  large?: boolean;
}

type Reading = Pick<Specimen, "what" | "inks" | "layers" | "text" | "large"> & {
  state: Interaction;
  trial: string;
  selector: string;
  opacity: number;
  blended: boolean;
  count: number;
};

type Paint = Ink & { property: string; trial: string; selector: string; count: number };
type Forcing = { state: Interaction; triggers: Element[] };
/** A reading that waits for pixels. `todo` holds the offsets of the characters not yet pictured. */
type Unmeasured = { reading: number; subject: Specimen; forcing: Forcing; todo: number[] };
