-- A retry of a post is told again what its speaker had missed. Where that was not recorded, it starts after the
-- speaker's own line before, which may repeat a line but skips none.
UPDATE "Line" AS line SET "cursorBefore" = earlier.seq
FROM (
  SELECT "id", coalesce(lag("seq") OVER (PARTITION BY "roomId", "participantId" ORDER BY "seq"), 0) AS seq
  FROM "Line" WHERE "role" = 'participant' AND "participantId" IS NOT NULL
) AS earlier
WHERE earlier."id" = line."id" AND line."cursorBefore" IS NULL
  AND (line."idempotencyKey" IS NOT NULL OR line."clientMessageId" IS NOT NULL);
