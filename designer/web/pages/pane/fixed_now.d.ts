// Set by web/offscreen/determinism.py, in milliseconds since 1970.
declare const FIXED_NOW: number;
