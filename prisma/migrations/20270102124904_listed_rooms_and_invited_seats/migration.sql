-- AlterTable
ALTER TABLE "Room" ADD COLUMN     "wasListed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "SeatInvitation" ADD COLUMN     "seatId" UUID;

-- Whether a stored room was ever listed was not kept. Unlisting raises a room's version and adds no line, so a room
-- counts as never listed only if each of its changes added a line.
UPDATE "Room" AS room SET "wasListed" = true
WHERE "lobbyAt" IS NOT NULL
   OR (admission = 'seats' AND version - 1 > (SELECT count(DISTINCT "createdAt") FROM "Line" WHERE "roomId" = room.id));

-- An invitation was used in the commit that took its seat.
UPDATE "SeatInvitation" AS invitation SET "seatId" = (
  SELECT id FROM "Participant" WHERE "roomId" = invitation."roomId" AND "userId" IS NULL
  ORDER BY abs(extract(epoch FROM "joinedAt" - invitation."usedAt")) LIMIT 1)
WHERE "usedAt" IS NOT NULL;
