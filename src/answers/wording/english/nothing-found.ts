import type { Wording } from '../phrasebook.js';
import type { Sense } from '../senses.js';

/** How an answer says that it found nothing, and what may stand around that. */
export const NOTHING_FOUND: Wording<Sense> = {
  none: [
    '^ no ~ ~ found|returned|retrieved|match*', // No hotel near the old town by the sea found | No row returned|retrieved|matched here today at all
    '^ no ~ available|exist|recorded|scheduled|stored', // No slot available|exist|recorded|scheduled|stored
    '^ no ~ yet|to-display|to-show', // No mail folder yet | No row to display|show
    '^ no *? *? *s $', // No results. | No unread emails for you | No new open tickets
    '^ no *? *? *s today|this|that|near|since|between|within', // No open work meetings today|this|that|near|since|between|within May
    '^ no *? data|output|content|history|activity|information $', // No data|output|content|history|information | No recent activity in May
    '^ no *? mail|availability|one|entry $', // No new mail|availability|entry | No one on call
    '^ there is no|0 *? *? *s|data|content', // There are no open pull requests | There are 0 playlists | There is no data|content here
    '^ there is not any', // There aren't any tasks in this list.
    '^ ~ not have|contain|*ed any|anything', // You don't have any playlists. | It does not contain anything | You haven't added any bookmarks
    '^ successfully? retrieved|fetched|loaded 0 *', // Fetched|Loaded 0 files | Successfully retrieved 0 records
    '^ reading|showing|listing 0 *', // Reading|Showing|Listing 0 lines
    '^ 0 *? found|returned|match*|results|rows|total', // 0 kite found|returned|matched | 0 results|rows|total here
    '^ 0 *s /', // 0 tasks
    '^ showing ~ 0|… of 0', // Showing rows 0-0 of 0 | Showing rows 0 of 0
    '^ ~ returned|resulted-in|yielded|matched|found 0|no|nothing|empty', // The search returned|yielded|matched|found no|nothing|empty hits | The query resulted in 0 documents.
    '^ ~ came back with? nothing|empty', // The query came back with nothing. | It came back empty
    '^ ~ has|contains no|0 *? *s $', // User kite has no public repositories. | The folder contains 0 files
    '^ ~ not match|return|find|yield any|anything|results', // Your search did not match|return|find|yield any|anything|results
    '^ i|we? cannot find|locate any|anything|results|match*', // Couldn't find|locate anything|results|matches | I|We couldn't find any
    '^ there? nothing found|match*|scheduled|due|new|in|on|for', // Nothing found|matched|scheduled|due|new|on|for today | There is nothing in the bin.
    '^ nothing to show|display|list', // Nothing to show|display|list
    '^ none|nil|nothing|empty found? /', // Nothing | (nil) | (empty) | None found.
    '^ empty set|list|array|result|directory|data-frame', // Empty set|list|array|result|directory | Empty DataFrame
    '^ ~ is empty /', // Directory is empty
    '^ ~ is empty or', // List 'a' is empty or does not exist.
    '^ total|search? results|matches|hits|rows|records|items : 0|none', // Results|Matches|Hits|Rows: 0|none | Total|Search records|items: 0
    '^ ~ found|returned : 0|none', // Contacts found|returned: 0|none
    '^ total messages|requests|files|events : 0', // Total messages|requests|files|events: 0
    '^ total : 0 files|items', // Total: 0 files|items
    '^ ~ , 0|none|empty *? , :? .', // Results (0): | Open tasks (0 total) | Drafts (none|empty)
    '^ ~ : 0|no results|matches|hits|rows found? .', // Kites: 0 results|hits|rows | Kites: no matches found
  ],
  lead_in: [
    '^ ~ search*|quer*|looked|scanned|checked ~ ~ ,|.|:', // Search completed. No results. | Query ran: no orders | I looked|scanned|checked everywhere, no matches.
    '^ info|note|result|output|response :', // Info|Note|Result|Output|Response: no orders
    '^ it looks-like|seems|appears that?', // It looks like there are no orders | It seems|appears that there are no orders
  ],
  good_news: [
    'no|0|any *? *? errors|warnings|problems|changes|conflicts', // No errors|warnings found | Found 0 new lint problems|changes | There aren't any conflicts
    'no|0 *? vulnerabilit*|violations|differences|failures|issues', // No known vulnerabilities|violations|differences | 0 failures|issues
    'no *? updates|action|duplicate|invalid|diagnostics|threats', // No new updates|actions|duplicates|diagnostics|threats | No invalid indexes found.
    'no *? delays|side-effects|restrictions|fees|bugs|leaks', // No major delays|restrictions|fees|bugs|leaks | It has no side effects.
    '^ errors|warnings|problems|conflicts|changes found? /', // Warnings|Problems|Changes (0) | ## Errors\nNone | Conflicts found: 0
    'healthy|looks-good|up-to-date|passed', // No alerts; all healthy|passed | No notes. Looks good! | No notes, all up to date
    'no|0 ~ affected|deleted|updated|modified|inserted|changed /', // 0 rows affected|deleted|updated|modified|inserted|changed | No match, no rows changed
    '^ 0 seconds|minutes|hours|days|bytes|points', // 0 seconds|minutes|hours|days|bytes|points
    '^ found 0 * in the collection|table', // Found 0 documents in the collection|table "refunds"
    // Something is offered in place of what was asked for.
    'but|however ,? ~ #|here|similar|these', // No match, but 3|here|similar|these | No match. However, we have these
    'here is', // No exact match. Here are others.
    'closest|nearest', // No exact match. The closest|nearest is Kits.
  ],
  bad_news: [
    'issues ~ match*|for|assigned|project|repo*', // No issues found matching|for|assigned you | No issues in that project|repository
    'open|closed|matching issues', // No open|closed|matching issues.
  ],
  done: [
    'creat*|updat*|delet*|insert*|remov*|drop|alter', // {"rows":[],"command":"CREATE|UPDATE|DELETE|INSERT|REMOVE|DROP|ALTER"}
    'added|saved|cleared|sent', // {"message":"All added|saved|cleared|sent","items":[]}
    '^ pending|running|queued|processing|in-progress .', // {"status":"pending|running|queued|processing|in_progress","results":[]}
  ],
  frame: [
    '^ *? search*|query|pattern|filter|columns|index', // Searching|Query|Pattern|Filter|Columns|Index 7\nNo hits | Your search 7\nNo hits
    '^ *? time|range|period|runtime|took|elapsed|duration :', // Time|Period|Runtime|Took|Elapsed|Duration: 1s\nNo hits | Date range: May\nNo hits
    '^ keywords|sql|database|table|collection|namespace :', // Keywords|SQL|Database|Table|Collection|Namespace: a\nNo hits
    '^ directory|folder|path|repository|project|limit|page :', // Directory|Folder|Path|Repository|Project|Limit|Page: a\nNo hits
    '^ status : complete*|success|ok', // Status: COMPLETED|success|ok\nNo hits
    '^ ~ : 0 b|bytes? /', // No files.\nCombined size: 0 B|bytes | Notes this week: 0 (limit 20).\nNo results.
  ],
  advice: [
    '^ try|tip|hint|suggest*|note|please|consider', // No hits\nTry|Tip|Hint|Suggestions|Note|Please|Consider: 2 words
    '^ check|make-sure|use|verify|ensure|to', // No hits\nCheck|Use|Verify|Ensure|To: 2 words | No hits\nMake sure of 2 words
    '^ you|this|it can|may|might|could', // No hits\nYou|This|It can|may|might|could use 2 words
    '^ if-you|you-mean|next-steps|troubleshooting', // No hits\nIf you like, 2 | No hits\nDid you mean 2? | No hits\nNext steps: 2 | No hits\nTroubleshooting: 2
    '^ possible|available|valid|supported *', // Board not found.\nPossible|Available|Valid|Supported boards:\n- a\n- b\n- c
    '^ details|reason :', // Upload failed\nDetails|Reason: a\nb\nc
  ],
};
