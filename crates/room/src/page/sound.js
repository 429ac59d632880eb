// Sound effects and music, all synthesised here.

import { preferences } from "./storage.js";

/** A tune in D minor, in semitones from the A below middle C. `null` holds the note before. */
// prettier-ignore
const TUNE = [
  5, null, 5, 8, null, 10, 12, null, null, 12, 10, 8, 10, null, 10, 7, null, 3, 7, null, null, 10, 8, 7,
  5, null, 5, 8, null, 10, 12, null, 13, 15, null, 13, 12, 10, 8, 10, 8, 7, 5, null, null, null, null, null,
];
const BASS = [5, 8, 3, 3, 5, 8, 0, 5];
const BEAT = 0.3;

/** @type {AudioContext | null} */
let audio = null;
/** @type {AudioBuffer | null} */
let noiseBuffer = null;
let [beat, beatTime] = [0, 0];

/** Browsers allow sound only after a touch or a key. */
export function resumeAudio() {
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} last The source, or the end of its filters.
 * @param {{delay?: number, length: number, volume: number}} shape
 */
function sound(source, last, { delay = 0, length, volume }) {
  const start = source.context.currentTime + delay;
  const loudness = new GainNode(source.context, { gain: 0 });
  loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.015);
  loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
  last.connect(loudness).connect(source.context.destination);
  source.start(start);
  source.stop(start + length);
}

/**
 * @param {number} semitones
 * @param {{delay?: number, length: number, volume: number, type?: OscillatorType, bend?: number, wobble?: number}} shape
 */
function tone(semitones, shape) {
  if (!audio) return;
  const { delay = 0, length, type = "triangle", bend = 0, wobble = 0 } = shape;
  const source = new OscillatorNode(audio, { type, frequency: 220 * 2 ** (semitones / 12) });
  const curve = Array.from(
    { length: 24 },
    (_, step) => (bend * 100 * step) / 23 + wobble * (step % 2),
  );
  source.detune.setValueCurveAtTime(curve, audio.currentTime + delay, length);
  sound(source, source, shape);
}

/**
 * @param {number} frequency The highest, at first.
 * @param {{length: number, volume: number}} shape
 */
function noise(frequency, shape) {
  if (!audio) return;
  noiseBuffer ??= whiteNoise(audio.sampleRate);
  const filter = new BiquadFilterNode(audio, { frequency });
  filter.frequency.exponentialRampToValueAtTime(frequency / 6, audio.currentTime + shape.length);
  const source = new AudioBufferSourceNode(audio, { buffer: noiseBuffer });
  sound(source, source.connect(filter), shape);
}

/** @param {number} sampleRate */
function whiteNoise(sampleRate) {
  const buffer = new AudioBuffer({ length: sampleRate * 2, sampleRate });
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return buffer;
}

/** @param {number[]} notes */
function jingle(notes) {
  notes.forEach((note, index) =>
    tone(note, { delay: 0.5 + index * 0.16, length: 0.6, volume: 0.2 }),
  );
}

/** @type {Record<string, () => void>} */
const EFFECTS = {
  place: () => tone(-2, { length: 0.1, volume: 0.2, bend: -5 }),
  turn: () => tone(24, { delay: 0.25, length: 0.5, volume: 0.06, type: "sine" }),
  miss: () => noise(3000, { length: 0.45, volume: 0.18 }),
  hit() {
    noise(900, { length: 0.7, volume: 0.6 });
    tone(-17, { length: 0.4, volume: 0.5, type: "sine", bend: -12 });
  },
  sunk() {
    noise(700, { length: 1.6, volume: 0.7 });
    tone(-10, { length: 1.3, volume: 0.3, bend: -20 });
  },
  "sheep-miss": () => noise(7000, { length: 0.2, volume: 0.08 }),
  "sheep-hit": () =>
    tone(10, { length: 0.5, volume: 0.1, type: "sawtooth", bend: -2, wobble: 130 }),
  "sheep-sunk": () =>
    tone(3, { length: 1.1, volume: 0.13, type: "sawtooth", bend: -4, wobble: 160 }),
  win: () => jingle([5, 9, 12, 17, 12, 17]),
  loss: () => jingle([12, 10, 8, 5]),
};

/** @param {string} name */
export function playEffect(name) {
  if (preferences.hasSound) EFFECTS[name]();
}

// Notes are scheduled a little ahead, as timers are not steady enough for a beat.
setInterval(() => {
  if (!audio || !preferences.hasMusic || document.hidden) return;
  for (
    beatTime = Math.max(beatTime, audio.currentTime);
    beatTime < audio.currentTime + 0.3;
    beatTime += BEAT
  ) {
    const [note, delay] = [TUNE[beat], beatTime - audio.currentTime];
    if (note !== null) tone(note, { delay, length: 0.9, volume: 0.06 });
    if (beat % 3 === 0)
      tone(BASS[Math.floor(beat / 6)] - (beat % 2 ? 5 : 12), {
        delay,
        length: 1.2,
        volume: 0.07,
        type: "sine",
      });
    beat = (beat + 1) % TUNE.length;
  }
}, 100);
