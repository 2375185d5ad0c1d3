import type { ReactNode } from "react";
import { useFormContext } from "react-hook-form";
import { Switch } from "@/components/ui/switch";

export function ListedSwitch(): ReactNode {
  const field = useFormContext().register("listed");
  return <Switch {...field} label="List it in the lobby" hint="Anyone who visits can then read it, but not speak." />;
}
