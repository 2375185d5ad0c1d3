import { useMutation } from "@tanstack/react-query";
import { Check, ChevronsUpDown, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { ROLE_WORDING } from "@/components/organizations/role-wording";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { ButtonLink } from "@/components/ui/link";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { dashboardPath } from "./sections";

interface OrganizationSwitcherProps {
  organizations: MyOrganization[];
  shownId: string;
}

export function OrganizationSwitcher({ organizations, shownId }: OrganizationSwitcherProps): ReactNode {
  const [api, router] = [useTRPCClient(), useRouter()];
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const choose = useMutation({
    mutationFn: (organizationId: string) => api.organizations.choose.mutate({ organizationId }),
    onSuccess(_, organizationId) {
      close();
      router.push(dashboardPath(organizationId));
      router.refresh();
    },
  });

  return (
    <>
      <Button variant="secondary" size="sm" aria-label="Switch organization" onClick={() => setOpen(true)}>
        <span className="max-sm:hidden">Switch</span> <ChevronsUpDown aria-hidden />
      </Button>
      <Dialog
        open={open}
        onClose={close}
        title="Your organizations"
        description="The rooms that you make belong to the one that you choose."
      >
        <ul className="-mx-2">
          {organizations.map(({ organizationId, name, role }) => (
            <li key={organizationId}>
              <button
                type="button"
                aria-current={organizationId === shownId}
                onClick={() => choose.mutate(organizationId)}
                className="hover:bg-well flex h-11 w-full items-center gap-3 rounded-md px-2 text-sm"
              >
                <Check
                  aria-hidden
                  className={organizationId === shownId ? "text-accent size-4 shrink-0" : "invisible size-4 shrink-0"}
                />
                <bdi className="truncate font-medium">{name}</bdi>
                <span className="text-muted ms-auto text-xs">{ROLE_WORDING[role].label}</span>
              </button>
            </li>
          ))}
        </ul>
        <FailureNotice error={choose.error} className="mt-4" />
        <DialogActions>
          <ButtonLink href="/dashboard/new" onClick={close} variant="secondary">
            <Plus aria-hidden /> New organization
          </ButtonLink>
        </DialogActions>
      </Dialog>
    </>
  );
}
