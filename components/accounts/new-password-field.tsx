import type { ReactNode } from "react";
import { TextField } from "@/components/form/fields";
import { SHORTEST_PASSWORD } from "@/server/accounts/shortest-password";

export function NewPasswordField(props: { name: string; label: string }): ReactNode {
  const hint = `At least ${SHORTEST_PASSWORD} characters.`;
  return <TextField type="password" autoComplete="new-password" hint={hint} {...props} />;
}
