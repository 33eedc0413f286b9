// The words that labels are made of. A word that is not here may be a name, so given names stay out, even those that
// are words too (mark, bill, grace, june). A surname may be in: the given name beside it gives the pair away.

export const EVERYDAY_WORDS = `
  about above absent abstract accept access accessory account accrual accrue accuracy achieve acknowledge acme
  acquire across act action activate active activity actor actual adapter add addon address adjust admin
  administrator admit adult advance advanced advertise advice advisor affect affiliate africa after afternoon again
  against age agency agenda agent aggregate agile agree ahead aid air aircraft airline airport aisle alarm album
  alert algorithm alias align alive all allocate allow almost alone along alpha already also alter alternate
  alternative always ambient amend america americas amount analysis analyst analytics analyze anchor and android
  angle animal announce annual anomaly anonymous another answer antarctica any apartment app apparel appeal appear
  append apple appliance applicant apply appoint approval approve approver apr architect architecture archive arctic
  are area argument arm around array arrival arrive arrow article artifact artist ascend asia ask assemble assembly
  assert assess asset assign assignee assist assistant associate assume assurance async atlantic attach attack
  attempt attend attendance attendee attribute auction audience audio audit aug australia auth authenticate author
  authority authorize auto automate automatic automotive autumn availability available average avoid await award
  aware away axis baby back backend backfill background backlog backoff backpack backup bad badge bag bake bakery
  balance balcony ball banana band bandwidth bank banner bar bare base baseline basement basic basket batch bath
  bathroom battery beach beam bean bearer beauty because bed bedroom been beer before begin beginner behavior behind
  being below belt bench benchmark benefit best beta better between beverage bicycle bid big bike billable billed
  billing bin binary bind biweekly black blank blanket blend blind blob block blocker blog blue board boat body bold
  bolt bonus book bookmark bool boolean boost boot booth border borrow bot both bottle bottom bounce bound boundary
  bowl box bracket brain branch brand brass brazil breach bread break breakdown breakfast bridge brief bright bring
  britain broad broadcast broken broker bronze browse browser brush bucket budget buffer bug bugfix build builder
  built bulb bulk bullet bump bundle burger burn burst bus business busy but button buy buyer bypass byte cabin
  cabinet cable cache cafe cake calculate calculator calendar call callback caller camera camp campaign campus can
  canada canary cancel candidate candle cannot canvas cap capability capacity capital caption capture car carbon
  card care career cargo carrier carry cart cascade case cash cast casual cat catalog catalogue catch category cause
  ceiling cell center central centre ceramic certificate certify chain chair challenge change changelog channel
  chapter character charge chargeback charger chart chat cheap check checkbox checklist checkout checkpoint cheese
  chemical cherry chicken chief child children china chip chocolate choice choose chore chunk churn cinema circle
  circuit city claim class classic classify clause clean cleanup clear clerk click client climate clinic clip clock
  clone close closure cloth cloud cloudy club cluster coach coat code coffee cohort coin cold collapse collect
  collector college color colour column combine combo come comfort command comment commerce commercial commit
  committee common community compact company compare compatible compensate competitor compile complaint complete
  complex compliance compliant component compose composite compress compute computer concept concert concurrent
  conduct conference confidence confidential config configure confirm conflict connect connector consent console
  constant constraint construct consult consultant consume consumer contact contain container content contest
  context continue continuous contract contractor contrast contribute contributor control controller convert cookie
  cool coordinator copper copy core corner corp corporate correct cost cotton could council count counter country
  county coupon courier course court cover coverage craft crash crawl crawler cream create creative creator
  credential credit crew criteria critical crop cross crypto cube culture cup currency current cursor curve custom
  customer customize cut cycle daemon daily damage danger dark dash dashboard data database dataset date datetime
  day deactivate dead deadline deal dealer debit debt debug dec december decide decimal deck declare decline decode
  decrease decrypt dedicate deduct deep default defect defer define degrade degree delay delegate delete delinquent
  deliver delivery delta deluxe demand demo deny depart department depend dependency dependent deploy deposit depot
  deprecate depth derive descend describe design designer desk desktop dessert destroy detach detail detect dev
  develop developer device diagnostic diagram dial dialog did diesel diff different digest digit digital dim
  dimension dine dinner direct director directory dirty disable disaster discard disconnect discount discover
  discovery discuss dish disk dismiss dispatch display dispute distance distinct distribute distributor district
  divide dividend doc dock doctor document does dog dollar domain domestic done donor door doorbell dormant dot
  double down downgrade download downstairs downstream downtime draft drag drain draw drawer dress drift drill drink
  drive driver driveway drop dropdown dry dryer dual due dummy dump duplicate during duty dynamic each early earn
  east eastern easy eat economy edge edit editor effect effective efficiency effort eight either elastic electric
  electricity electronic element elevator eligible else email embed emergency emit employ employee employer empty
  enable enamel encode encounter encrypt end endpoint energy enforce engage engine engineer england english engrave
  enhance enough enquiry enrich enrol enroll ensure enter enterprise entertain entire entity entrance entry envelope
  environment epic episode equal equip equity erase error escalate escape espresso essential establish estate
  estimate euro europe evaluate even evening event ever every everyone evict evidence exact exam example exceed
  excellent except exchange exclude exclusive exec execute executive exempt exercise exhaust exist exit expand
  expect expedite expense experience experiment expert expire expiry explain explicit explore explorer export
  exporter expose express extend external extra extract fabric face facility fact factor factory fail failover
  failure fair fake fall fallback false family fan far fare farm fashion fast fatal fault favorite favourite feat
  feature feb february federal fee feed feedback fetch few fiber field figure file fill film filter final finalize
  finance financial find fine finish fire firewall firm first fiscal fish fit five fix fixture flag flaky flash flat
  flavor fleet flex flight flip float floor flow flower flush fly focus fold folder follow follower font food foot
  footer for forbidden force forecast foreign forget fork form formal format former formula forum forward found
  founder four frame framework france fraud fraudulent free freelance freeze freight french frequency fresh fri
  friday fridge friend friendly from front frontend frozen fruit fuel fulfil fulfill full fun fund funnel furniture
  further future fuzzy gadget gain gallery game gamma gap garage garden gas gate gateway gauge gear general generate
  generator generic geometry german germany get gift give glass global glossary goal gold golf gone good govern
  governance grade gram graph graphic gray great green grey grid grocery gross ground group grow growth guard guess
  guest guide guideline gym had half hallway halt hammer hand handbook handle handler handoff hang happy hard has
  hash hat have head header headless headline headphone headset health healthcare healthy heap hear heartbeat heat
  heater heavy height held hello help helpdesk helper here hidden hide high higher highest highlight hike hint hire
  history hit hold holder holiday home homepage hoodie hook horizontal hospital host hot hotel hotfix hour hourly
  house household hover how hub huge human humidity hundred hybrid ice icon idea identifier identify identity idle
  ignore image immediate impact implement implicit import importance important improve inactive inbound inbox inc
  inch incident include income incoming incomplete incorrect increase increment incremental independent index india
  indicator individual indoor industrial industry infer info inform infra infrastructure ingest ingredient ingress
  inherit init initial initialize initiative inject ink inline inner input inquiry insert inside insight inspect
  install instance instant institute instrument insufficient insurance intake integer integrate intelligence intent
  interact interactive interest interface interim intermediate intern internal international internet interrupt
  interval interview into intro invalid inventory invest investigate investor invite invoice invoke ireland iron
  isolate issue issuer italy item iterate its jacket january japan job join joint journal journey juice jul july
  jump junior junk just keep kept kernel kettle key keyboard keyword kick kickoff kid kill kilo kind kingdom kiosk
  kit kitchen knife know knowledge known korea lab label labor lake lamp land landscape language laptop large last
  late latency later latest latte launch laundry law layer layout lazy lead leader leadership leak learn lease least
  leather leave lecture ledger left legacy legal legend lemon lend length less lesson let letter level liability lib
  library licence license life lifecycle lifetime lift light like limit line linear linen link lint liquid list
  listen listener lite literal little live load loan lobby local locale locate lock locker log logger logic login
  logistics logo logout long look lookup loop loose lose loss lost lot loud lounge low lower lowest loyalty ltd
  lunch luxury machine macro made magazine mail mailbox mailer main maintain maintainer maintenance major make maker
  manage manager mandatory manifest manual manufacture manufacturer many map mar march margin marine marker market
  marketplace mask mass master mat match material math matrix matte matter maximum maybe meal mean measure meat
  mechanic media median medium meet member memo memory mention menu merchant merge mesh message messenger meta
  metadata metal meter method metric metro mexico micro mid middle midnight migrate mileage milestone milk million
  mind mini minimal minimum minor minus minute mirror misc mismatch miss mix mobile mock modal mode model moderate
  moderator modern modify module moment mon monday money monitor mono month monthly more morning mortgage most motor
  mount mountain mouse move movie much mug multi multiple museum music must mute mutual name namespace narrow
  national native natural nature navigate navy near nearest necessary need negative negotiate nest net netherlands
  network neutral never new newest news newsletter next nice night nightly nine node noise none noon normal north
  northern not note notebook nothing notice notify nov november now null number numeric nurse nurture nut oak object
  objective observe observer obsolete obtain occupy occur ocean oct october odd off offboard offer office officer
  official offline offset offsite often oil okay old oldest omit onboard once one ongoing online only onsite open
  operate operational operator opportunity ops opt optimize option optional orange orchestrator order org organic
  organize organizer origin original orphan other our out outage outbound outbox outcome outdoor outer outgoing
  outlet outline output outreach outside outstanding oven over overage overall overdraft overdue overflow overhead
  overlap overlay overnight override overtime overview overwrite own owner pacific pack package packet pad page
  pager paid paint pair pallet pan panel panic pantry paper paragraph parallel param parameter parcel parent
  parental park parse parser part partial partially participant partner party pass passenger passive password past
  pasta paste patch path patient patio pattern pause pay payee payer payload payout payroll peak peer pen penalty
  pending people pepper per percent percentage perform performance period permanent permit persist persistent person
  personal personnel pet phase phone photo phrase physics pick pickup picture pie piece pillow pilot pin ping pink
  pipe pipeline pitch pivot pixel pizza place placeholder plain plan plane planet planner plant plastic plate
  platform platinum play playback playbook player playground playlist please plot plug plugin plus pocket pod
  podcast point poland policy poll pool poor pop popular popularity popup porch port portal portfolio portrait
  portugal positive post postal poster postmortem postpone pot potential pound power practice practitioner predict
  prefer preference prefix premium prepaid prepare presence present preserve preset president press pressure prevent
  preview previous price primary prime principal print printer prior priority privacy private privilege pro probe
  problem procedure proceed process processor procure prod produce producer product professional profile profit
  program progress project promise promo promote prompt proof proper property proposal propose prospect protect
  protocol prototype provide provider province proxy prune public publish publisher pull pulse pump purchase pure
  purge purple purpose push put quad qualify quality quantity quarantine quarter quarterly query question queue
  quick quiet quit quiz quota quote rack radar radio radius rail rain rainy raise ramp random range rank rapid rare
  rate ratio raw reach react read reader readme ready real realm realtime reason rebase rebate reboot recall receipt
  receive receiver recent recipe recipient recommend reconcile record recorder recover recovery recruit recruiter
  rectangle recur recursive recycle red redact redeem redirect reduce ref refactor refer reference referral refine
  refresh refund refuse region regional register registry regular reject relate relative relay release relevance
  relevant reliability remain remark remember remind reminder remote remove render renew renewal rent rental repair
  repeat replace replica reply repo report reporter repository represent representative request requester require
  rerun research reseller reserve reset resident residential resolve resolver resource respond response rest
  restaurant restore restrict result resume retail retailer retain retire retrieve retro retrospective retry return
  revenue reversal reverse revert review reviewer revise revoke reward rice rich ride right ring rise risk road
  roadmap roast robot rock role roll rollback rollout roof room root roster rotate rough round route router routine
  row rubber rule run runbook runner runtime rush safe safety salad sale same sample sandbox sandwich sat satellite
  satisfy saturday sauce save scale scan scanner scenario scene schedule scheduler schema scheme school science
  scientist scope score scrape scratch screen screenshot screw script scroll scrum seal search season seasonal seat
  second secondary secret sector secure security see seed seek seen segment select selector self sell seller
  semantic semi send sender senior sense sensitive sensor sent sentiment sep separate sept september sequence serial
  series serve server serverless service set settle setup seven several severe severity shade shadow shall shallow
  shape shard share sheet shelf shell shield shift ship shirt shoe shop short shortcut shot should show shower
  shuffle shut shutdown side sidebar sidecar sign signal signature signin signup silent silk silver similar simple
  simulate since single sink site six size skill skip sleep sleeve slice slide slim slot slow slug small smart smoke
  smooth snack snapshot snippet snooze snow soap social sock socket sofa soft solar sold solid solo solve some song
  soon sort sound soup source south southern space spain spam span spanish spare speak speaker spec special
  specialist specific specify speech speed spell spend spent spike spin split sponsor sport spot spread spreadsheet
  spring sprint squad square squash stack staff stage stainless stair stakeholder stale stall stamp stand standalone
  standard standby standup star start starter startup stash stat state static statistic status stay steady steel
  step stereo sticker still stock stop storage store storefront storm story straight strategic strategy stream
  street strength stress strict strike string strip strong struct structure stub stuck student studio study stuff
  style sub subject submit subnet subscribe subscriber subtotal succeed success successful such sugar suggest suit
  suite sum summarize summary sun sunday sunny sunrise sunset super supervisor supplier supply support suppress sure
  surface surge survey suspect suspend suspicious swap sweater sweden sweep sweet swim switch switzerland symbol
  sync syntax synthetic system tab table tablet tag tail take taken talent talk tall tank tap tape target tariff
  task tax taxi tea teach teacher team tech technician tee telemetry tell temp temperature template temporary ten
  tenant tennis tent tentative term terminal terminate territory test tester text than thank that the theater their
  them theme then theory there thermal thermostat these thick thin thing think third this those thread threat three
  threshold throttle through throughput throw thu thumb thumbnail thursday tick ticket tier tight tile time timeline
  timeout timer timesheet timestamp timezone tiny tip title today todo together toggle toilet token toll tomato
  tomorrow tone too tool toolbar toolkit top topic total touch tour towel tower town toy trace track tracker trade
  traffic trail trailer train trainer transcript transfer transform transient transit translate transparent
  transport trash travel treasury treat tree trend triage trial trigger trim trip triple trivial trouble truck true
  truncate trunk trust try tube tue tuesday tune tunnel turbo turn tutorial twice twin two type typo ultimate ultra
  unassigned undefined under undo uniform union unique unit unite universal university unknown unless until update
  upgrade upload upon upper upsell upsert upstairs upstream uptime urban urgency urgent usage use user usual util
  utility vacant vacation vacuum valid validate validator value valve vanilla variance variant variety various vary
  vault vector vegan vegetable vehicle velocity vendor venture venue verbose verify very via vice video view viewer
  viewport vintage virtual visibility visit visitor visual vital voice voicemail void volt voltage volume volunteer
  vote voucher vulnerability wait waitlist waive wake walk wall wallet walnut want warehouse warm warn warranty was
  wash washer waste watch watcher water watt wave way weak wear weather web webhook webinar website wed wednesday
  week weekday weekend weekly weight welcome well were west western wet what wheel when where whether which while
  white whiteboard who whole wholesale why wide widget width wifi wiki wild win wind window wine winter wipe wire
  wireless wish with withdraw withdrawal withdrawn within without wizard won wont wooden wool word work workbook
  worker workflow workforce workload workout worksheet workshop workspace workstation world worse worst worth would
  wrap wrapper wrench write writer written wrong yard year yearly yellow yes yesterday yet yield yoga you your zero
  zip zone zoom`;

/** Products, formats, abbreviations and the prefixes of ids. */
export const SOFTWARE_WORDS = `
  acc acct addr adobe airflow airtable alpine amazon amd amz angular ansible anthropic apac apache api apis apt arg
  argo args arn asana asc astro atlassian attr aud aurora avail avg avro aws azure babel bash baz bigint bigquery
  bitbucket bitcoin bluetooth bookworm bun cad cassandra cert cfg char chf chrome chromium cidr cli clickhouse
  cloudflare cloudwatch cmd cny codex com conda conf confluence const copilot cors cpu cron crud csv ctrl ctx curl
  cus cust cypress dag darwin databricks datadog debian deno deps desc devops dir discord dist django docker
  dockerfile docx dotnet dropbox dst dynamo dynamodb echo eks elasticsearch elem emea emp enum env eof err eslint
  etag etc ethereum etl eur evt excel exe ext facebook faq fastapi fedora fhir figma firebase firefox firestore
  flask flutter foo func gbp gcloud gcp gemini geo gif git github gitlab gmail golang google gradle grafana graphql
  grep grpc gui guid gzip haiku hcl heic helm heroku href html http https hubspot iam ibm ids idx img impl ini
  instagram int intel intercom inv ios ipad iphone ipynb iso istio jaeger java javascript jest jira jpeg jpg jpy
  json jsonl jupyter kafka kanban kibana kotlin kube kubectl kubelet kubernetes lambda lang laravel len lighthouse
  linkedin linux llama localhost lodash loki lua macbook macos mailchimp makefile mariadb markdown mastercard maven
  mcp mem microsoft middleware mime min mod mongo mongodb mov mozilla msg mysql namespace nano neo netflix netlify
  nextjs nginx nil nodejs noop noreply nosql notion npm npx num numpy nuxt nvidia oauth obj obsidian odata oid oidc
  okta onedrive openai openapi opensearch opentelemetry opus oracle ord otel otlp outlook pagerduty pandas parquet
  paypal pdf perf perl php pid pip pkg playwright pmt png pnpm postgres postgresql postman powerpoint powershell
  pptx prisma prj proj prometheus proto protobuf pubsub puppeteer pydantic pypi pytest python pytorch qty quickbooks
  rabbitmq rds rec reddit redis redshift regex req res rev rust saas safari salesforce saml samsung sap sass scala
  scss sdk sec sendgrid sentry seo sepa seq sha sharepoint shopify sku sla slack slo smtp snowflake sonnet splunk
  spotify sql sqlite src sre sso std stderr stdin stdio stdout str stripe sudo supabase svc svelte svg swagger swift
  sys systemctl systemd tailwind tar tcp telegram tempo ten terraform tiff tiktok tmp toml trello tsx twilio twitter
  txn txt typescript uber ubuntu udp uid unicode unix uri url usa usb usd usr utc utf uuid var varchar vercel vim
  visa vite vitest vpc vpn vue wasm wav webkit webp webpack wget whatsapp wordpress www xero xlsx xml yaml yarn yml
  youtube zapier zendesk zsh`;

/** States and business terms in German, Spanish, French, Portuguese, Italian and Dutch. */
export const OTHER_LANGUAGES_WORDS = `
  aberto abgelehnt abgeschlossen abierto actif activo aktiv alta angebot annullato annulé aperto aprobado aprovado
  ativo attente attivo auftrag baja bearbeitung bestellung betaald bezahlt boleto borrador brouillon buchhaltung
  cancelado cerrado chiuso cliente commande completado concluído confirmado contrat contrato cours devis dringend
  efectivo einkauf entregado entwurf enviado envoyé erledigt expédié factura facture factuur fattura fatura fehler
  fermé gebucht geliefert geschlossen hoch inactivo inaktiv kunde lager livré mittel neu nicht niedrig nouveau nuevo
  offen ordine ouvert pagada pagado pagato pago payé payée pedido pendente pendiente privat proceso producto
  rechazado rechnung spedito storniert tarjeta terminé transferencia urgente urlaub validé ventas versand versendet
  vertrag vertrieb verzonden virement`;
