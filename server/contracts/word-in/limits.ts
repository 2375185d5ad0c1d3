import { Refusal } from "../../platform/refusal";

/** All that the zip holds, pictures included. */
export const MAX_UNPACKED_BYTES = 100_000_000;
/** The parts that hold the words. Those of a 100-page contract take about 3 MB. */
export const MAX_XML_BYTES = 20_000_000;
export const MAX_ZIP_ENTRIES = 5_000;
export const MAX_ELEMENTS = 600_000;
export const MAX_DEPTH = 100;
/** Well past what a version may hold, so that the document's own limit is the one that people meet. */
export const MAX_CHARACTERS = 1_000_000;

export const tooComplex = (what: string): Refusal => new Refusal("file_too_complex", `This Word file ${what}.`);

export const damaged = (why: string): Refusal =>
  new Refusal("file_damaged", `This file cannot be read as a Word document, because ${why}.`);
