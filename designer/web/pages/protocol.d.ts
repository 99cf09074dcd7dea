// What travels between Python, the board page and the script in each pane.

interface Look {
  // "stack" is the headless layout: no labels, and every pane in the viewport.
  mode: "widths" | "single" | "chat" | "sheet" | "hosts" | "stack";
  // null fits the panes to the window.
  zoom: number | null;
  colours: Record<string, string>;
  font: string;
  widths: number[];
  widthRange: [number, number];
  // Shown in place of the panes when there are none.
  placeholder: string;
  // The apps that navigation has passed through, and the last one's parameters.
  trail: { titles: string[]; params: string } | null;
  aside: { title: string; about: string; text: string } | null;
  // What is said round the app in the In chat view; null for the usual words.
  chat: { prompt: string; answer: string } | null;
  // A colour matrix for all panes; empty for ordinary sight.
  vision: string;
  // How many pixels at the foot of the board lie under the window's notices.
  covered: number;
}

interface Chat {
  device: "desktop" | "phone";
  title: string;
  // Whether the assistant has had its say below the app.
  answered: boolean;
  // Whether the host has a fullscreen mode for this app.
  enlarges: boolean;
}

interface PaneSpec {
  id: string;
  url: string;
  sandbox: string;
  allow: string;
  title: string;
  // Names the pane where its width does not.
  caption: string;
  width: number;
  row: string;
  // What the resource prefers; null where it does not say.
  border: boolean | null;
  // The conversation round it, if any.
  chat: Chat | null;
}

interface Backdrop {
  scheme: string;
  canvas: string;
  pageVariables: Record<string, string>;
}

interface Room {
  maxHeight: number | null;
  fixed: boolean;
  mode?: string;
  // Names a display mode or a stage of a playback, which the designer can leave.
  tag: string;
  // Whether the app has asked to be removed.
  closed?: boolean;
  // The frame's height until the app reports one; null where it follows the content.
  unreported?: number | null;
}

interface ReaderNeeds {
  reducedMotion: boolean;
  touch?: boolean;
  rightToLeft: boolean;
  textScale: number;
}

interface Loading {
  url: string;
  sandbox: string;
  allow: string;
  drawsAtOnce: boolean;
  hearsStorage: boolean;
  // Each stand-in that is wanted, with what it starts from.
  standIns: Record<string, unknown>;
  needs: ReaderNeeds;
  room: Room;
}

// The head of a response, some of its body in base64, or its end.
interface FetchPart {
  status?: number;
  headers?: Record<string, string>;
  chunk?: string;
  // A socket's message.
  text?: string;
  end?: boolean;
  failed?: boolean;
}

interface Note {
  level: "info" | "warning" | "error";
  text: string;
  quiet: boolean;
}

interface Annotation {
  id: string;
  notes: Note[];
  blank: boolean;
  stopped: boolean;
}

interface Frozen {
  height: number;
  text: string;
  hasCanvas: boolean;
}

// Each pair is a text before and after.
interface Patch {
  styles: [string, string][];
  markup: [string, string] | null;
}

type MountCommand = { mount: number } & (
  | ({ type: "load" } & Loading)
  | { type: "room"; room: Room }
  | { type: "type"; text: string }
  | { type: "fetched"; id: number; part: FetchPart }
  // With an envelope, that is the message. `json` then stands where it says "MARK data", and as text at "MARK text".
  | { type: "post"; json: string; envelope?: string; mark?: string }
  | ({ type: "patch" } & Patch)
  | { type: "height"; height: number }
  | { type: "await-quiet"; wait: number; quiet: number; toSwap: boolean }
  | { type: "reveal"; keepPlace: boolean }
  | { type: "drawn" }
  | { type: "retire"; awaited: string[] }
);

type PaneCommand =
  | MountCommand
  | Question
  | ({ type: "backdrop" } & Backdrop)
  | { type: "vision"; matrix: string }
  | { type: "freeze" };

interface Question {
  type: "ask";
  id: number;
  probe: string;
  name: string;
  args: unknown;
}

// What a probe's function is given: the app that the pane shows.
interface Subject {
  view: Window & typeof globalThis;
  page: Document;
  frame: import("./pane/app_frame.js").AppFrame;
  // Sends Python something that it did not ask for.
  tell(details: object): void;
}

type Probe = Record<string, (subject: Subject, args: any) => unknown>;

// Only in the isolated world of a proxy page.
declare var defineProbe: (name: string, probe: Probe) => void;

// A place on the board, and the function of a probe that is asked about it.
type Pointing = { x: number; y: number; probe: string; name: string };

type BoardCommand =
  | (PaneCommand & { pane: string })
  | { type: "look"; look: Partial<Look> }
  | { type: "arrange"; panes: PaneSpec[] }
  | { type: "annotate"; panes: Annotation[] }
  | ({ type: "point" } & Pointing)
  | { type: "aim"; id: string; x: number; y: number }
  | { type: "freeze"; ids: string[] }
  | { type: "expose"; ids: string[]; top: number; marker: string };

type Reporter = (type: string, details?: object) => void;

interface Window {
  // The garbage collector, under the name that start-up gives it.
  mcpDesignerCollect?: (how: { type: string; execution: string; flavor?: string }) => void;
  // Only in the isolated world of a proxy page.
  adoptAppWindow?: (view: Window) => void;
}

interface Endpoint {
  post(batch: string): void;
  commands: { connect(listener: (batch: string) => void): void };
}

declare const qt: { webChannelTransport: unknown };
declare class QWebChannel {
  constructor(transport: unknown, ready: (channel: { objects: { endpoint: Endpoint } }) => void);
}
