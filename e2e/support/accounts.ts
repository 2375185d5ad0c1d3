import { randomUUID } from "node:crypto";
import { organization, PASSWORD } from "../../server/testing/accounts";
import { buttonOf } from "./owner";

/** Signs the browser in as the owner of a new organization. */
export async function signInAsOwner(page, server) {
  const team = await organization(server);
  const [, value] = /parlour_session=([^;]+)/.exec(team.owner.cookie());
  await page.context().addCookies([{ name: "parlour_session", value, url: server.url }]);
  return team;
}

export async function fillInSignUp(page, name) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("E-mail").fill(`${randomUUID()}@example.com`);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await buttonOf(page, "Create account").click();
}
