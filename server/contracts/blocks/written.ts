/** Where the words of the span with this id stand in a text. */
export interface Place {
  id: number;
  start: number;
  end: number;
}

export interface Written {
  text: string;
  places: Place[];
}

export function joinWritten(pieces: (Written | string)[], separator = ""): Written {
  const places: Place[] = [];
  let length = 0;
  const texts = pieces.map((piece) => {
    const own = typeof piece === "string" ? { text: piece, places: [] } : piece;
    for (const { id, start, end } of own.places) places.push({ id, start: start + length, end: end + length });
    length += own.text.length + separator.length;
    return own.text;
  });
  return { text: texts.join(separator), places };
}
