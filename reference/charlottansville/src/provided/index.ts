// Everything in this folder is provided. Read it, but leave it as it is: changes are not graded.
export { setupCville } from './map';
export { MobileObject, OwnableObject, PhysicalObject, SimObject } from './objects';
export { Lecturer, Person } from './person';
export { Place } from './place';
export { type Ask, type Command, World } from './world';
