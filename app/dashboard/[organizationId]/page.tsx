import type { Metadata } from "next";
import type { ReactNode } from "react";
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

  const { organizationId } = await requireOrganization(props);
  const search = searchIn((name) => query[name]?.toString());
  const page = await (await serverCaller()).dashboard.rooms({ organizationId, ...search });
  return (
    <OwnRooms>
      <OrganizationRooms organizationId={organizationId} initial={{ search, page }} />
    </OwnRooms>
  );
}
