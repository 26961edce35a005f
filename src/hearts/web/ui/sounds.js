/** Sound effects, synthesised so that there is nothing to download. */

import { getPreferences } from "../preferences.js";

/** @type {AudioContext | undefined} */
let context;
let hasUserGesture = false;

for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    hasUserGesture = true;
    // Safari resumes a context only inside a gesture's event handler.
    if (context?.state !== "running") context?.resume();
  });
}

/** @type {Record<string, (audio: AudioContext) => void>} */
const SOUNDS = {
  pick: (audio) => playNoise(audio, 3200, 0.03, 0.05),
  card: (audio) => playNoise(audio, 1500, 0.07, 0.16),
  slide: (audio) => playNoise(audio, 900, 0.22, 0.07),
  deal: (audio) => {
    for (let card = 0; card < 9; card++) playNoise(audio, 1900, 0.04, 0.07, card * 0.065);
  },
  turn: (audio) => playNotes(audio, [660], 0.03),
  chat: (audio) => playNotes(audio, [880, 1175], 0.02),
  break: (audio) => playNotes(audio, [1319, 932], 0.035),
  queen: (audio) => playNotes(audio, [220, 156], 0.08),
  moon: (audio) => playNotes(audio, [392, 523, 659, 784, 1047, 1319], 0.045),
  win: (audio) => playNotes(audio, [523, 659, 784, 1047], 0.05),
};

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // Browsers block audio, and log a warning, before the first user gesture.
  if (!getPreferences().sound || !hasUserGesture) return;
  context ??= new AudioContext();
  if (context.state === "running") SOUNDS[name](context);
  else context.resume();
}

/**
 * Plays a burst of band-pass filtered noise.
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {number} duration in seconds
 * @param {number} volume
 */
function playNoise(audio, frequency, duration, volume, delay = 0) {
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ length: Math.ceil(sampleRate * duration), sampleRate });
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.7 });
  noise.connect(filter).connect(createEnvelope(audio, volume, delay, duration));
  noise.start(audio.currentTime + delay);
}

/**
 * @param {AudioContext} audio
 * @param {number[]} notes in hertz, one after another
 * @param {number} volume
 */
function playNotes(audio, notes, volume) {
  const duration = 0.6;
  for (const [index, frequency] of notes.entries()) {
    const delay = index * 0.1;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    tone.connect(createEnvelope(audio, volume, delay, duration));
    tone.start(audio.currentTime + delay);
    tone.stop(audio.currentTime + delay + duration);
  }
}

/**
 * @param {AudioContext} audio
 * @param {number} volume
 * @param {number} delay
 * @param {number} duration in seconds
 */
function createEnvelope(audio, volume, delay, duration) {
  const start = audio.currentTime + delay;
  const gainNode = new GainNode(audio, { gain: 0 });
  gainNode.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.008);
  gainNode.gain.exponentialRampToValueAtTime(0.0005, start + duration);
  gainNode.connect(audio.destination);
  return gainNode;
}
