-- Removing a member offers to end the keys and webhooks that they made, so each needs a maker.

-- The audit log says who acted on an app, in the commit that made its key or set its webhook.
WITH app_action AS (
SELECT "App"."id" AS "appId", entry."action", entry."createdAt", "User"."id" AS "userId"
FROM "AuditEntry" AS entry
JOIN "App" USING ("organizationId")
JOIN "User" ON "User"."email" = entry."actorEmail"
WHERE entry."action" LIKE 'app.%'
), keys AS (
UPDATE "AppKey" AS key SET "makerId" = (
  SELECT "userId" FROM app_action
  WHERE "appId" = key."appId" AND "action" IN ('app.created', 'app.key_created')
  ORDER BY abs(extract(epoch FROM app_action."createdAt" - key."createdAt")) LIMIT 1
) WHERE "makerId" IS NULL
)
UPDATE "WebhookEndpoint" AS endpoint SET "makerId" = (
  SELECT "userId" FROM app_action
  WHERE "appId" = endpoint."appId"
  ORDER BY "action" = 'app.webhook_set' DESC, abs(extract(epoch FROM app_action."createdAt" - endpoint."createdAt")) LIMIT 1
) WHERE "makerId" IS NULL AND "appId" IS NOT NULL;

-- An owner's webhook in an organization's room counts as made by the member who made or claimed the room.
UPDATE "WebhookEndpoint" AS endpoint SET "makerId" = "Room"."makerId"
FROM "Room"
WHERE "Room"."id" = endpoint."roomId" AND endpoint."byOwner" AND endpoint."makerId" IS NULL;

-- The server issues the missing certificates when it starts, and finds them by this index.
CREATE INDEX "DocumentVersion_uncertified_idx" ON "DocumentVersion"("roomId") WHERE ("agreedAt" IS NOT NULL AND "certificate" IS NULL);
