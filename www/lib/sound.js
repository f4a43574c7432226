/** The game's few sounds, synthesised so that there is nothing to download. */

/** Each tune's notes, in hertz. */
const TUNES = {
  move: [392],
  turn: [523, 659],
  low: [880, 880, 880],
  win: [523, 659, 784, 1047],
  end: [440, 349, 294],
};
const NOTE_S = 0.09;

/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof TUNES} name */
export function playTune(name) {
  context ??= new AudioContext();
  // Until the first tap a browser keeps audio suspended, and would then play the backlog at once.
  if (context.state === "suspended" && navigator.userActivation?.hasBeenActive === false) return;
  context.resume();
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = context.currentTime + index * NOTE_S;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_S);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_S);
  }
}
