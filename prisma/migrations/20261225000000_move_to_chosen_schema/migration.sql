-- The release a5d88dd ignored `?schema=`, and made its tables in the role's usual schema. This moves them, with their
-- history, to the schema that was asked for. Its name sorts first, so that it runs before new tables are made there.
--
-- It takes only tables with this server's key, and only if nothing says that their schema was chosen. The release
-- 33ac4e3 says so with a comment on the history. Later ones say so by having this migration in it.
DO $$
DECLARE
  source text;
  is_ours boolean;
  made record;
BEGIN
  IF EXISTS (SELECT FROM _prisma_migrations) THEN RETURN; END IF;
  FOR source IN
    SELECT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relname = '_prisma_migrations' AND nspname <> current_schema() AND pg_has_role(relowner, 'USAGE')
      AND obj_description(pg_class.oid, 'pg_class') IS NULL
      AND EXISTS (SELECT FROM pg_tables WHERE schemaname = nspname AND tablename = 'Installation')
  LOOP
    EXECUTE format(
      'SELECT EXISTS (SELECT FROM %1$I."Installation" AS one WHERE to_jsonb(one) ->> ''keyFingerprint'' = $1)
         AND NOT EXISTS (SELECT FROM %1$I._prisma_migrations WHERE migration_name LIKE ''%%move_to_chosen_schema'')',
      source) INTO is_ours USING current_setting('parlour.key_fingerprint', true);
    CONTINUE WHEN NOT is_ours;

    EXECUTE format('INSERT INTO _prisma_migrations SELECT * FROM %1$I._prisma_migrations; DROP TABLE %1$I._prisma_migrations', source);
    -- The schema may also hold another program's tables, so only what the applied migrations made is moved.
    FOR made IN
      SELECT kind, string_to_table(names, ' ') AS name FROM (VALUES
        ('20261225175907', 'TABLE', 'Room Participant Line RoomEvent Receipt Tombstone Installation'),
        ('20261225175907', 'TYPE', 'Admission ClosedReason Role LineEvent SemanticType GoneReason'),
        ('20261225185804', 'TABLE', 'User Identity SignIn Claim SearchText Organization Membership Invitation AccessToken AuditEntry'),
        ('20261225185804', 'TYPE', 'MemberRole'),
        ('20261225194742', 'TABLE', 'WebhookEndpoint WebhookDelivery'),
        ('20261225194742', 'TYPE', 'DeliveryStatus'),
        ('20261225195944', 'TABLE', 'CoordinationEntry'),
        ('20261225200930', 'TABLE', 'App AppKey AgentTemplate HostedRoom Side CornerLine DocumentVersion Charge'),
        ('20261225200930', 'TYPE', 'HostedStatus StuckReason Question CornerVoice'),
        ('20261226195500', 'TABLE', 'HostedVoice Approval'),
        ('20261226195500', 'TYPE', 'Voice'),
        ('20261226203000', 'TABLE', 'SigningKey'),
        ('20261226203000', 'TYPE', 'ApprovalCredential'),
        ('20261226203935', 'TABLE', 'PushKey MailConfirmation'),
        ('20261226203935', 'TYPE', 'ConfirmationStatus EndpointFormat'),
        ('20261226204451', 'TABLE', 'DomainProof'),
        ('20261229042759', 'TABLE', 'AccountLink OperatorEntry'),
        ('20261229042759', 'TYPE', 'LinkPurpose'),
        ('20261229043140', 'TABLE', 'File FileChunk'),
        ('20261229043815', 'TABLE', 'SeatInvitation'),
        ('20261231141903', 'TABLE', 'SearchPart'),
        ('20270102121325', 'TABLE', 'KeptVersion Copy'),
        ('20270102121325', 'TYPE', 'Requirement')
      ) AS list (migration, kind, names)
      WHERE EXISTS (SELECT FROM _prisma_migrations WHERE starts_with(migration_name, migration))
    LOOP
      EXECUTE format('ALTER %s %I.%I SET SCHEMA %I', made.kind, source, made.name, current_schema());
    END LOOP;
    RETURN;
  END LOOP;
END $$;
