import { beforeAll, expect, test } from "vitest";
import { browser, organization, PASSWORD } from "../testing/accounts";
import { newApp, useHostedServer } from "../testing/hosted";
import { ok, outcome } from "../testing/http";
import { giveUp } from "../testing/scripted-model";
import { admin } from "../testing/upgrade/client";

const { server, team, open } = useHostedServer();
beforeAll(() => admin(".", server.env, "grant-admin", "--email", team.owner.email));

test("the month's tokens stay in the figures when their app goes, and then their organization", async () => {
  const other = await organization(server, "Other");
  const app = await newApp(server, other);
  const { usage } = await (await open({ through: app, buyer: [giveUp()] })).settled();
  const used = usage.total_tokens;
  expect(used).toBeGreaterThan(0);
  async function figures() {
    const { total, holdings, tokensOfDeleted } = await ok(team.owner.query("operator.overview"));
    const holding = holdings.find(({ organizationId }) => organizationId === other.organizationId);
    return [total.tokensThisMonth, holding?.tokensThisMonth, tokensOfDeleted];
  }
  expect(await figures()).toEqual([used, used, 0]);
  await ok(app.manage("delete"));
  expect(await figures()).toEqual([used, used, 0]);
  await ok(other.owner.mutate("organizations.delete", { organizationId: other.organizationId, name: "Example" }));
  expect(await figures()).toEqual([used, undefined, used]);
});

test("an operator cannot suspend themselves, and stays signed in where they reset their own password", async () => {
  const { owner } = team;
  const { email, userId: id } = owner;
  for (const ref of [{ id }, { email }])
    expect(await outcome(owner.mutate("operator.suspend", ref))).toBe("400 invalid_request");
  const elsewhere = browser(server);
  await elsewhere.signIn(email, PASSWORD);
  await ok(elsewhere.query("operator.log"));

  const { password } = await ok(owner.mutate("operator.resetPassword", { email }));
  await ok(owner.query("operator.log"));
  expect(await outcome(elsewhere.query("operator.log"))).toBe("401 account_required");
  expect((await elsewhere.signIn(email, password)).status).toBe(200);
});
