# Model-translated. No native speaker has checked it.
name: Swedish
script: latin
letters: å
common: det den en ett är och jag du ni inte vad hur mycket när här med för har vill kan kostar frakt
  storlek prata min också
this: här denna detta dessa där
requests:
  price: vad kostar, hur mycket, vad är priset, pris, priset
  buy: jag tar den, jag vill köpa, jag vill beställa
  person: en människa, kundtjänst, prata med någon
  hello: hej, hejsan, god morgon
  thanks: tack så mycket, tackar
  stop: stopp, avsluta
replies:
  notice: Svaret har skapats av butikens AI-assistent
  price: 'Pris: {total}.'
  option: 'Variant:'
  choose: 'Välj en variant innan du beställer:'
  extras: Skatt eller frakt kan tillkomma i kassan.
  order: 'Beställ i webbutiken:'
  hello: Hej! Jag är butikens AI-assistent. Hur kan jag hjälpa till?
  welcome: Varsågod!
  which: Vilken produkt menar du?
  missing: Tyvärr hittar jag inte den produkten.
  unclear: Förlåt, jag förstod inte.
  hint: Du kan fråga om ett pris eller be att få prata med en människa.
  handoff: Jag har lämnat över samtalet till vårt team.
  back: 'Teamet är tillbaka (butikens tid):'
  attachment: Mottaget. Jag kan bara läsa text.
  follow_up: Är du fortfarande intresserad? Svara STOP för att slippa påminnelser.
  opted_out: Okej, inga fler påminnelser.
