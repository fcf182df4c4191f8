import { Lecturer } from './provided/index';

export class Professor extends Lecturer {
  profess(statement: string): void {
    this.lecture(`It is intuitively obvious that ${statement}`);
  }
}

export class Dean extends Professor {
  override say(utterance: string): void {
    super.say(`${utterance} - We need your help, please send money now.`);
  }
}
