"use client";

import { usePathname, useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { CreateOrganizationForm } from "@/components/organizations/create-organization-form";
import { Field } from "@/components/ui/field";
import { Select, type Option } from "@/components/ui/input";
import { ButtonLink } from "@/components/ui/link";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import type { RoomRef } from "@/server/room/access/access";
import { ClaimForm } from "./claim-form";
import { ClaimStep } from "./claim-step";

const NEW = "new";

interface ClaimFlowProps {
  roomRef: RoomRef;
  roomName: string;
  /** Null for a guest. */
  person: { name: string; organizations: MyOrganization[] } | null;
}

/** The steps of a claim. The page's address holds all that they need, so a guest can leave to sign up and come back. */
export function ClaimFlow({ roomRef, roomName, person }: ClaimFlowProps): ReactNode {
  const router = useRouter();
  const back = `?next=${encodeURIComponent(usePathname())}`;
  const organizations = person?.organizations ?? [];
  const [chosen, choose] = useState(organizations[0]?.organizationId ?? NEW);
  const options = organizations.map(({ organizationId, name }): Option<string> => [organizationId, name]);
  options.push([NEW, "A new organization…"]);
  const claimant = organizations.find(({ organizationId }) => organizationId === chosen);

  function onCreated(organizationId: string): void {
    choose(organizationId);
    router.refresh();
  }

  return (
    <div className="page-width max-w-3xl pt-10 pb-24">
      <p className="eyebrow">Claim for my organization</p>
      <h1 dir={directionOf(roomName)} className="font-serif text-4xl/tight tracking-tight wrap-anywhere">
        {roomName}
      </h1>
      <p className="text-muted mt-2 mb-5 text-pretty">
        An organization can keep a room for as long as it likes, search it, and decide who gets in.
      </p>
      <div className="double-rule" />
      <ol>
        <ClaimStep number={1} title="Your account" state={person ? "done" : "current"}>
          {person ? (
            <p className="text-muted text-sm">
              Signed in as <bdi className="text-ink font-medium">{person.name}</bdi>.
            </p>
          ) : (
            <div className="flex flex-wrap gap-2">
              <ButtonLink href={`/sign-up${back}`}>Create an account</ButtonLink>
              <ButtonLink href={`/sign-in${back}`} variant="secondary">
                I have an account
              </ButtonLink>
            </div>
          )}
        </ClaimStep>
        <ClaimStep number={2} title="Your organization" state={claimant ? "done" : person ? "current" : "later"}>
          {organizations.length > 0 && (
            <Field label="Claim for" className="max-w-sm">
              {(control) => <Select {...control} value={chosen} onChange={choose} options={options} />}
            </Field>
          )}
          {chosen === NEW && <CreateOrganizationForm onCreated={onCreated} />}
        </ClaimStep>
        <ClaimStep number={3} title="What the claim does" state={claimant ? "current" : "later"}>
          {claimant && <ClaimForm roomRef={roomRef} claimant={claimant} />}
        </ClaimStep>
      </ol>
    </div>
  );
}
