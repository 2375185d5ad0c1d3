const GAP = 8;

interface Card {
  /** Where its words are. */
  wantedTop: number;
  height: number;
}

/** The top of each card in the margin. The pinned one stands level with its words, if the cards above can make room. */
export function stackCards(cards: Card[], pinned: number): number[] {
  const highest = cards.map(({ wantedTop }) => wantedTop);
  for (let index = pinned - 1; index >= 0; index--)
    highest[index] = Math.min(highest[index] ?? 0, (highest[index + 1] ?? 0) - (cards[index]?.height ?? 0) - GAP);
  let free = 0;
  return cards.map(({ height }, index) => {
    const top = Math.max(free, highest[index] ?? 0);
    free = top + height + GAP;
    return top;
  });
}
