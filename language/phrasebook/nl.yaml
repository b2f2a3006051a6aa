# Model-translated. No native speaker has checked it.
name: Dutch
script: latin
common: het een de ik je jij jullie niet en wat hoe hoeveel waar wanneer dit deze dat voor zijn hebben
  heeft wil graag kan kost kosten verzending maat spreken mijn ook
this: dit deze die dat
requests:
  price: hoeveel kost, wat kost, hoe duur, prijs
  buy: ik neem, ik wil kopen, ik wil bestellen, hoe betaal
  person: medewerker, met een mens, iemand spreken, klantenservice
  hello: hoi, hallo, goedemorgen, goedemiddag
  thanks: bedankt, dank je, dank u
  stop: afmelden
replies:
  notice: Antwoord gegenereerd door de AI-assistent van de winkel
  price: 'Prijs: {total}.'
  option: 'Variant:'
  choose: 'Kies een variant voordat u bestelt:'
  extras: Bij het afrekenen kunnen belasting of verzendkosten bijkomen.
  order: 'Bestel in de webwinkel:'
  hello: Hallo! Ik ben de AI-assistent van de winkel. Hoe kan ik helpen?
  welcome: Graag gedaan!
  which: Welk product bedoelt u?
  missing: Sorry, ik kan dat product niet vinden.
  unclear: Sorry, dat heb ik niet begrepen.
  hint: U kunt naar een prijs of om een medewerker vragen.
  handoff: Ik heb dit gesprek doorgegeven aan ons team.
  back: 'Het team is terug (winkeltijd):'
  attachment: Ontvangen. Ik kan alleen tekst lezen.
  follow_up: Hebt u nog interesse? Antwoord STOP om geen herinneringen te krijgen.
  opted_out: Prima, geen herinneringen meer.
