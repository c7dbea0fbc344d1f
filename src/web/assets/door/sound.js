// A sound for each kind of ticket, for staff who are looking at the person and not at the screen.

import { field, h } from "../dom.js";

/** @import {Look} from "./verdict.js" */

const MUTED = "desk is muted";
const NOTE_SECONDS = 0.09;

/** @type {Record<Look, [OscillatorType, ...number[]]>} Its notes in hertz, with 0 for a rest. */
const TUNES = {
  welcome: ["sine", 880, 1320],
  repeat: ["square", 660, 0, 660, 0, 660],
  undone: ["sine", 660, 520, 390, 260],
  elsewhere: ["triangle", 520, 780, 520, 780],
  doubt: ["triangle", 440, 440, 0, 620, 620],
  waiting: ["sine", 440],
  refused: ["sawtooth", 150, 150, 150, 150, 150],
};

/** @type {AudioContext | undefined} */
let audio;
let isMuted = localStorage.getItem(MUTED) !== null;

/**
 * A browser plays nothing until a key or a tap has asked for it.
 * @param {AbortSignal} signal
 */
export function allowSound(signal) {
  const wake = () => void (window.AudioContext && (audio ??= new AudioContext()).resume().catch(() => {}));
  for (const gesture of ["keydown", "click"]) addEventListener(gesture, wake, { capture: true, signal });
}

/** @param {Look} look */
export function play(look) {
  if (!audio || isMuted) return;
  const [[type, ...notes], start] = [TUNES[look], audio.currentTime];
  const [tone, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
  notes.forEach((hertz, place) => {
    if (hertz) tone.frequency.setValueAtTime(hertz, start + place * NOTE_SECONDS);
    volume.gain.setValueAtTime(hertz ? 0.2 : 0, start + place * NOTE_SECONDS);
  });
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + notes.length * NOTE_SECONDS);
}

export function soundSwitch() {
  function onchange() {
    isMuted = !isMuted;
    if (isMuted) localStorage.setItem(MUTED, "");
    else localStorage.removeItem(MUTED);
  }
  return field("Sound", h("input", { type: "checkbox", checked: !isMuted, onchange }));
}
