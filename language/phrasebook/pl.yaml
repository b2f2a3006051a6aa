# Model-translated. No native speaker has checked it.
name: Polish
script: latin
letters: ąęłżśń
common: jest czy nie tak się ile jaka jaki jak gdzie kiedy na za dla chcę chciałbym mogę proszę macie
  kosztuje kosztują wysyłka rozmiar dzień dobry moje bardzo
this: ten ta to te tę tego tej
requests:
  price: ile kosztuje, ile kosztują, ile za, jaka cena, jaka jest cena, cena
  buy: biorę, chcę kupić, chcę zamówić, jak zapłacić
  person: z człowiekiem, konsultant, z konsultantem, z pracownikiem
  hello: cześć, dzień dobry, witam
  thanks: dziękuję, dzięki
  stop: wypisz
replies:
  notice: Odpowiedź wygenerowana przez asystenta AI sklepu
  price: 'Cena: {total}.'
  option: 'Wariant:'
  choose: 'Przed zamówieniem proszę wybrać wariant:'
  extras: Przy płatności mogą zostać doliczone podatki lub koszty wysyłki.
  order: 'Zamów w sklepie internetowym:'
  hello: Dzień dobry! Jestem asystentem AI sklepu. W czym mogę pomóc?
  welcome: Proszę bardzo!
  which: O który produkt chodzi?
  missing: Niestety nie mogę znaleźć tego produktu.
  unclear: Przepraszam, nie rozumiem.
  hint: Możesz zapytać o cenę lub poprosić o rozmowę z człowiekiem.
  handoff: Rozmowa została przekazana naszemu zespołowi.
  back: 'Zespół wraca (czas sklepu):'
  attachment: Otrzymano. Potrafię czytać tylko tekst.
  follow_up: Czy produkt nadal Cię interesuje? Odpisz STOP, aby nie dostawać przypomnień.
  opted_out: Dobrze, nie będzie więcej przypomnień.
