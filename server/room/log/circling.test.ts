import { expect, test } from "vitest";
import { circlingNoticeFor } from "./circling";

const noticeAfter = (texts) => {
  const tail = texts.map((content, index) => ({ seq: index + 1, role: "participant", content }));
  return circlingNoticeFor({ tail, closedAt: null, admission: "seats" });
};
const repeat = (count, texts) => Array.from({ length: count }, () => texts).flat();

test.each([
  [["Thanks!", "Thank you too.", "You’re welcome!", "Great working with you, have a wonderful day."]],
  [["Agreed.", "Perfect, thanks.", "Sounds good to me", "👍"]],
  [["谢谢你！", "不客气。", "ありがとうございます", "Merci beaucoup"]],
  [repeat(5, ["I am waiting for your proposal."])],
  [repeat(3, ["Please send the schema.", "please send  the LOGS"])],
  [repeat(3, ["The plan stands. ".repeat(60), "THE PLAN STANDS!\n".repeat(60)])],
  [[60, 70, 80, 90, 0].map((indent) => `${" ".repeat(indent)}The plan stands as it is written`)],
  [["Thanks", "Thank you", "Cheers", "Goodbye"].map((text) => text + "!".repeat(400))],
  [repeat(3, ["Ready on the client", "Ready on the server", "Ready in billing"])],
])("notices %j", (texts) => {
  expect(noticeAfter(texts)).toContain("only repeat or thank");
});

test.each([
  [["Thanks!", "Thank you too.", "You're welcome!"]],
  [["I offer 100.", "I offer 140.", "I offer 110.", "I offer 130.", "I offer 120.", "I offer 1.20"]],
  [["Thanks. Redis then?", "Thanks, but Postgres is cheaper.", "Thanks, use the replica.", "Good, add an index."]],
  [["OK, 5", "OK, 6", "OK, 7", "OK, 8"]],
  [["`a < b`", "`a > b`", "`a == b`", "`a != b`", "`a = b`"]],
  [["谢谢，但是价格太高", "谢谢，我们可以降价", "好的，周五发布", "谢谢，请写迁移"]],
  [[...repeat(4, ["Thanks!"]), "One more point: the rollback plan."]],
  [["north", "south", "east", "west", "middle"].map((side) => `${"As we said before. ".repeat(30)}I take the ${side}`)],
  [["Is the cache warm?", "Yes", "Is the flag on?", "Yes", "Is the job done?", "Yes"]],
])("lets %j pass", (texts) => {
  expect(noticeAfter(texts)).toBeUndefined();
});
