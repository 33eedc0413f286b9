import { wordSet } from './patterns.js';

/**
 * The only words that an outline may hold, by what they do in an error. docs/failures.md lists them. None may say
 * anything about a person: no given name, place, illness, faith, kin, trait or calling.
 */
export const VOCABULARY: Readonly<Record<string, ReadonlySet<string>>> = {
  'Small words': wordSet(`
    a after again all already also an and another any are as at be because been before being between both but by can
    cannot could did do does due during either for from has have if in into is it its least longer more most must neither
    no non none nor not nothing of on once one only or other out outside over per please same should since still such than
    that the there this to too try under until up was were when while with within without would yet you your
    aren't can't couldn't didn't doesn't don't hasn't isn't wasn't`),
  'What went wrong': wordSet(`
    aborted ambiguous bad blocked broken busy canceled cancelled closed conflict conflicts corrupt crashed deadlock denied
    deprecated detached disconnected duplicate empty error errors exceed exceeded exceeds exception exhausted exited
    expired fail failed failure fatal forbidden illegal incorrect insufficient invalid large locked long lost malformed
    many mismatch missing nil null overloaded panic refused rejected reset revoked stale terminated throttled timed
    timeout unable unauthenticated unauthorized unavailable undefined unexpected unexpectedly unknown unprocessable
    unreachable unrecognized unsupported violates violation wrong`),
  'What was expected': wordSet(`
    accessible active allowed authenticated authorized available callable configured connected current defined enabled
    enough exact exist exists expected found implemented initialized installed internal iterable logged match matches
    matching maximum minimum multiple permitted provided ready received required requires running specified subscriptable
    support supported temporarily unique valid visible`),
  'What was tried': wordSet(`
    access add apply call calling click commit connect convert create creating decode delete deleted deleting download
    edit execute executing execution fetch fetching find get getting hang insert list listing load locate merge modified
    move navigate occurred open parse parsing perform process processing query reach reached read reading refund
    refunded remove rename requested resolve retrieve retrieving retry returned run save search searching send set start
    update updating upload use validating validation verify wait waiting write writing`),
  'What it was about': wordSet(`
    account action address api argument arguments array attribute authentication authorization body boolean branch
    browser bucket bytes cache certificate channel character characters client code collection column command
    configuration connection constraint container content context credentials credits cursor data database date deadline
    destination directories directory disk document element endpoint entity entry environment event expression field
    fields file files filter folder format function gateway header host http id index input integer issue item json key
    length limit line memory message method mode module name namespace network node number object operation option
    order output page parameter parameters path pattern payload permission permissions pod pointer policy project prompt
    properties property quota range rate record ref reference relation repository request requests resource response
    result results row rows schema scope scopes seconds selector server service session sheet size snapshot socket source
    space sql stack state statement status string syntax tab table target task text time timestamp timezone token tokens
    tool transaction type uri url user value values variable version workspace`),
  'Classes of error': wordSet(`
    AssertionError AttributeError ConnectError ConnectTimeout ConnectionError FileNotFoundError IndexError KeyError
    NameError NoneType NullPointerException PermissionError RangeError ReadTimeout ReferenceError RuntimeError
    SyntaxError TimeoutError TypeError ValidationError ValueError`),
};

/** Also surnames, so with a capital they stay only at the start of a phrase: "Page not found", but not "user Page". */
export const NAMESAKES: ReadonlySet<string> = wordSet(`
  an branch call can do field fields host key large line long page read reading run server space start tab to you`);
