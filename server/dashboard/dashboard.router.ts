import { procedure, router } from "../room/trpc";
import { organizationRoomsInput } from "./dashboard.types";
import { listOrganizationRooms } from "./organization-rooms";

export const dashboardRouter = router({
  rooms: procedure.input(organizationRoomsInput).query(({ ctx, input }) => listOrganizationRooms(ctx, input)),
});
