import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toRows } from "../transcript/transcript-rows";
import { screenReducer } from "./screen-reducer";

const at = (minute) => new Date(Date.UTC(2030, 0, 1, 12, minute)).toISOString();

const line = (seq, fields = {}) => ({
  seq,
  kind: "message",
  role: "participant",
  participantId: "payments",
  displayName: "Payments agent",
  content: `Line ${seq}`,
  createdAt: at(seq),
  ...fields,
});

const roomAfter = (log) => ({
  latestSeq: log.length,
  messageCount: log.filter(({ kind }) => kind === "message").length,
  lastActivityAt: at(log.length),
});

const empty = { room: roomAfter([]), lines: [] };
const withLines = (state, lines) => screenReducer(state, { type: "lines", lines });

describe("the transcript reducer", () => {
  it("equals a fresh snapshot, however old reports and repeated pages arrive between the live lines", () => {
    const step = fc.record({ kind: fc.constantFrom("message", "system"), report: fc.nat(), reread: fc.nat() });
    fc.assert(
      fc.property(fc.array(step, { minLength: 1, maxLength: 40 }), (steps) => {
        const log = steps.map(({ kind }, index) => line(index + 1, { kind }));
        let state = empty;
        steps.forEach(({ report, reread }, index) => {
          // A report may be behind the lines that have arrived, or ahead of them.
          state = screenReducer(state, { type: "room", room: roomAfter(log.slice(0, report % (log.length + 1))) });
          state = withLines(state, [log[index]]);
          state = withLines(state, log.slice(reread % (index + 1), index + 1));
        });
        expect(state).toEqual({ room: roomAfter(log), lines: log });
      }),
      { seed: 7 },
    );
  });

  it("does not count older pages as news", () => {
    const room = { latestSeq: 100, messageCount: 90, lastActivityAt: at(100) };
    const state = withLines({ room, lines: [line(100)] }, [line(3), line(4)]);
    expect(state.room).toEqual(room);
    expect(state.lines.map(({ seq }) => seq)).toEqual([3, 4, 100]);
  });

  it("returns the same state for a repeat, so that nothing is drawn again", () => {
    const state = withLines(empty, [line(1), line(2)]);
    expect(withLines(state, [line(2)])).toBe(state);
  });

  it("trims the oldest lines and keeps the counters", () => {
    const state = screenReducer(withLines(empty, [line(1), line(2), line(3)]), { type: "trim", keep: 2 });
    expect(state.lines).toEqual([line(2), line(3)]);
    expect(state.room.messageCount).toBe(3);
  });
});

describe("transcript rows", () => {
  const rowsOf = (lines) => toRows(lines, (timestamp) => timestamp.slice(0, 10));

  it("marks what is not loaded, above and between", () => {
    expect(rowsOf([line(5), line(6), line(9)]).map(({ gapAbove }) => gapAbove)).toEqual([
      { after: 0, before: 5 },
      null,
      { after: 6, before: 9 },
    ]);
  });

  it.each([
    ["the same speaker soon after", {}, false],
    ["another participant", { participantId: "ledger" }, true],
    ["another display name", { displayName: "Ledger agent" }, true],
    ["the owner under the same name", { role: "owner" }, true],
    ["the same speaker after a silence", { createdAt: at(30) }, true],
  ])("names the speaker again, or not, for %s", (_, fields, startsTurn) => {
    expect(rowsOf([line(1), line(2, fields)])[1].startsTurn).toBe(startsTurn);
  });

  it("starts a day at midnight", () => {
    const lines = [line(1), line(2, { createdAt: at(719) }), line(3, { createdAt: at(720) })];
    expect(rowsOf(lines).map(({ startsDay }) => startsDay)).toEqual([true, false, true]);
  });
});
