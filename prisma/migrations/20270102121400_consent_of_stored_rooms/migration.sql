-- PostgreSQL lets a new value of an enum be used only after the transaction that added it, so this is a migration of its own.

-- An app's room takes no vote: its last approval closed it.
UPDATE "Room" SET "closedReason" = 'agreed' WHERE admission = 'app' AND "closedReason" = 'vote';

-- A seat's link came through its agent if an agent joined for it. Where the voice has changed since, that is so if
-- the first change was not to an agent, and a token has read the room.
UPDATE "Participant" AS seat SET "agentKeyHash" = "seatKeyHash"
WHERE "seatKeyHash" IS NOT NULL AND NOT "isSide" AND coalesce(
  (SELECT content NOT LIKE '%, their own agent speaks now.' AND seat.cursor > 0 FROM "Line"
   WHERE "roomId" = seat."roomId" AND "participantId" = seat.id AND event = 'voice_changed' ORDER BY seq LIMIT 1),
  voice = 'agent');

-- A person knows the versions that they wrote or approved on their page.
UPDATE "DocumentVersion" AS document SET "knownToIds" = ARRAY(
  SELECT document."authorId" WHERE document."byPerson"
  UNION SELECT "participantId" FROM "Approval"
  WHERE "roomId" = document."roomId" AND version = document.version AND credential = 'seat_page');

-- An open request for approval gave its reason before its question.
UPDATE "CornerLine" SET reason = nullif(split_part(text, ' Do you', 1), text) WHERE asks = 'approval';
