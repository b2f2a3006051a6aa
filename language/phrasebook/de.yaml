# Model-translated. No native speaker has checked it.
name: German
script: latin
letters: ß
common: der die das den ein eine einem ist sind ich sie und nicht wie viel wo wann haben gibt es mit
  für möchte kann bitte kostet kosten diese dieser versand größe sprechen guten ja nein mein meine
  auch
this: dies diese dieser dieses diesen diesem hier
requests:
  price: wie viel kostet, wieviel, wie viel, was kostet, was kosten, wie teuer, preis
  buy: ich nehme, ich möchte kaufen, ich möchte bestellen, wie bezahle
  person: mit einem menschen, mitarbeiter, kundenservice, mit jemandem sprechen
  hello: hallo, guten tag, guten morgen
  thanks: danke, vielen dank
  stop: stopp, abmelden
replies:
  notice: Vom KI-Assistenten des Shops erstellte Antwort
  price: 'Preis: {total}.'
  option: 'Variante:'
  choose: 'Bitte wählen Sie vor der Bestellung:'
  extras: An der Kasse können Steuern oder Versandkosten hinzukommen.
  order: 'Bestellen Sie im Onlineshop:'
  hello: Hallo! Ich bin der KI-Assistent des Shops. Wie kann ich helfen?
  welcome: Gern geschehen!
  which: Welches Produkt meinen Sie?
  missing: Leider finde ich dieses Produkt nicht.
  unclear: Entschuldigung, das habe ich nicht verstanden.
  hint: Sie können nach einem Preis fragen oder einen Mitarbeiter verlangen.
  handoff: Ich habe dieses Gespräch an unser Team weitergegeben.
  back: 'Das Team ist wieder da (Ortszeit des Shops):'
  attachment: Erhalten. Ich kann nur Text lesen.
  follow_up: Sind Sie noch interessiert? Antworten Sie mit STOP, um keine Erinnerungen zu erhalten.
  opted_out: In Ordnung, keine Erinnerungen mehr.
