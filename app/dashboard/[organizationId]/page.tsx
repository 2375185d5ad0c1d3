import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OrganizationCopies } from "@/components/copies/organization-copies";
import { SECTIONS } from "@/components/dashboard/sections";
import { OrganizationRooms } from "@/components/organizations/organization-rooms";
import { searchIn } from "@/components/organizations/room-search";
import { serverCaller } from "@/server/web/server-caller";
import { redirectToCurrent, requireOrganization, type OrganizationPageProps } from "../load-dashboard";
import { OwnRooms } from "../own-rooms";

export const metadata: Metadata = { title: "Rooms" };

export default async function RoomsPage(props: OrganizationPageProps): Promise<ReactNode> {
  const [segment, query] = [(await props.params).organizationId, await props.searchParams];
  const section = SECTIONS.find(({ path }) => path === `/${segment}`);
  if (section) return redirectToCurrent(section.path, query);

  const { organizationId, role } = await requireOrganization(props);
  const search = searchIn((name) => query[name]?.toString());
  const api = await serverCaller();
  const [page, copies] = await Promise.all([
    api.dashboard.rooms({ organizationId, ...search }),
    api.copies.ofOrganization({ organizationId }),
  ]);
  return (
    <OwnRooms>
      <OrganizationRooms organizationId={organizationId} initial={{ search, page }} />
      {copies.length > 0 && <OrganizationCopies {...{ organizationId, copies }} mayGiveUp={role !== "member"} />}
    </OwnRooms>
  );
}
