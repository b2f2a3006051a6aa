# Model-translated. No native speaker has checked it.
name: Japanese
script: kana
common: これは ですか です ます は を
this: この これ こちら その それ そちら
requests:
  price: いくら, 値段, 価格
  buy: 買います, 購入したい, 注文したい, これをください
  person: オペレーター, 担当者, 人と話, スタッフ
  hello: こんにちは, こんばんは, おはようございます
  thanks: ありがとうございます, ありがとう
  stop: 配信停止
replies:
  notice: この返信はショップのAIアシスタントが生成しました
  price: 価格：{total}。
  option: 種類：
  choose: 'ご注文の前に種類をお選びください：'
  extras: お支払い時に税金や送料が加算される場合があります。
  order: オンラインショップでご注文ください：
  hello: こんにちは。ショップのAIアシスタントです。ご用件をどうぞ。
  welcome: どういたしまして。
  which: どの商品のことでしょうか。
  missing: 申し訳ありません。その商品は見つかりませんでした。
  unclear: 申し訳ありません。理解できませんでした。
  hint: 価格のご質問や、担当者へのお取り次ぎを承ります。
  handoff: この会話を担当者に引き継ぎました。
  back: 担当者の対応再開（ショップの時刻）：
  attachment: 受け取りました。私はテキストしか読めません。
  follow_up: 引き続きご検討中でしょうか。通知が不要な場合は STOP とご返信ください。
  opted_out: 承知しました。今後通知はお送りしません。
