import { Place } from './place';
import { World } from './world';

/** Each path lists its places in the direction `onward`. With no `back`, it is one-way. */
const PATHS: { onward: string; back?: string; places: string[] }[] = [
  {
    onward: 'west',
    back: 'east',
    places: ['The Green', 'Somdergal Library', 'Oldbrushe Hall', 'Old Dorms', 'New Dorms'],
  },
  {
    onward: 'south',
    back: 'north',
    places: [
      'U Haul',
      'Cricket Street',
      'Cdrs Hill',
      'University Ave',
      'The Recursa',
      'The Green',
      'Bart Statue',
      'Cabal Hall',
      'South Green',
    ],
  },
  { onward: 'west', back: 'east', places: ['U Haul', 'Cloakner Stadium'] },
  { onward: 'south', back: 'north', places: ['Oldbrushe Hall', 'Dumplings Truck', 'Sture G. Hall'] },
  { onward: 'secret passage', back: 'secret passage', places: ['Sture G. Hall', 'Noodles Hall'] },
  { onward: 'enter', back: 'exit', places: ['Noodles Hall', "Witten's Noodles"] },
  { onward: 'enter', places: ['The Recursa', 'Lambda Dome'] },
  { onward: 'north', back: 'south', places: ['Lambda Dome', 'Lambda Dome'] },
  { onward: 'east', back: 'west', places: ['Lambda Dome', 'Lambda Dome'] },
];

/** A new Charlottansville, with every place and nobody in it. */
export function setupCville(random?: () => number): World {
  const world = new World('Charlottansville', random);
  world.addPlace(new Place('Jail'));
  for (const { onward, back, places } of PATHS) {
    let previous: Place | undefined;
    for (const name of places) {
      if (!world.hasPlace(name)) world.addPlace(new Place(name));
      const place = world.getPlace(name);
      previous?.addNeighbor(onward, place);
      if (previous && back) place.addNeighbor(back, previous);
      previous = place;
    }
  }
  return world;
}
