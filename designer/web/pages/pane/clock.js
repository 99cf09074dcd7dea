// Stops an app's clock at FIXED_NOW and seeds its dice. Only the headless browser adds this, to the app's own world.

if (window !== top && parent !== top) {
  /**
   * A clock that is read again and again is being waited on, by an animation or a loop, so it starts to run.
   * @param {number} patience How many readings give the fixed time.
   */
  const clockOf = (patience) => {
    let [readings, started] = [0, 0];
    return () => {
      readings += 1;
      if (readings <= patience) return FIXED_NOW;
      started ||= performance.now();
      return FIXED_NOW + Math.floor(performance.now() - started);
    };
  };
  const today = clockOf(100000);
  const RealDate = Date;
  RealDate.now = clockOf(20);
  window.Date = new Proxy(RealDate, {
    construct: (target, given, made) => Reflect.construct(target, given.length ? given : [today()], made),
    apply: () => new RealDate(today()).toString(),
  });
  RealDate.prototype.constructor = Date;

  const formats = Intl.DateTimeFormat.prototype;
  const boundFormat = /** @type {() => (date: unknown) => string} */ (
    Object.getOwnPropertyDescriptor(formats, "format")?.get
  );
  Object.defineProperty(formats, "format", {
    get() {
      const format = boundFormat.call(this);
      return (date = today()) => format(date);
    },
  });

  let seed = 20260310;
  Math.random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}
