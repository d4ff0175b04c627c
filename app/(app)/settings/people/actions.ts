"use server";

import { addPerson, mergePeople, updatePerson } from "@/lib/server/services/people/change";
import { removeSeat, setSeat } from "@/lib/server/services/spend/seats";
import { deleteTeam, saveTeam } from "@/lib/server/services/teams/change";
import { action } from "@/lib/server/web/action";

export const createPerson = action(addPerson);
export const savePerson = action(updatePerson);
export const mergePerson = action(mergePeople);
export const saveSeat = action(setSeat);
export const dropSeat = action(removeSeat);
export const nameTeam = action(saveTeam);
export const removeTeam = action(deleteTeam);
