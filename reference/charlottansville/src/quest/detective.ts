import { PoliceOfficer, streakersAt } from '../police';
import type { Place } from '../provided/index';

/** An officer who waits in silence, and gives chase when a streaker is next door. */
export class Detective extends PoliceOfficer {
  override tick(): void {
    const place = this.here();
    const trail = place.getExits().find((exit) => hasStreaker(place.neighborTowards(exit)));
    if (hasStreaker(place)) super.tick();
    else if (trail) this.go(trail);
  }
}

function hasStreaker(place: Place | null): boolean {
  return streakersAt(place).length > 0;
}
